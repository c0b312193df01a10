import { asoKinds } from "moorline";

export default asoKinds("web", {
  Site: { fields: { "siteConfig.appSettings": { writeOnly: true } } },
});
