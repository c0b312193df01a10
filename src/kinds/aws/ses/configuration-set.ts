import type { ConfigurationSet } from "@aws-sdk/client-ses";
import { Terminal } from "moorline";
import { ses } from "./service.ts";

export default ses.resource<ConfigurationSet, ConfigurationSet, "Name">("ConfigurationSet", {
  description: "A configuration set of Amazon SES, under which emails are sent and their events published.",
  id: "Name",
  arn: "configuration-set/{Name}",
  address: (_aws, { Name }) => ({ ConfigurationSetName: Name }),
  fields: { Name: { description: "The name of the configuration set.", required: false } },

  async create({ client }, { Name }) {
    if (!Name) throw new Terminal("A configuration set needs a name. Set spec.name");
    await client.createConfigurationSet({ ConfigurationSet: { Name } });
  },
  read: { op: "describeConfigurationSet", at: "ConfigurationSet" },
  delete: "deleteConfigurationSet",
  list: { op: "listConfigurationSets", at: "ConfigurationSets" },
});
