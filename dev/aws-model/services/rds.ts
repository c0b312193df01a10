import type { DBClusterEndpoint } from "@aws-sdk/client-rds";
import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    DBClusterEndpoint: {
      key: ["DBClusterEndpointIdentifier"],
      generated: {
        DBClusterEndpointResourceIdentifier: "cluster-endpoint-{id}",
        DBClusterEndpointArn: "arn:cluster-endpoint:{DBClusterEndpointIdentifier}",
        Endpoint: "{DBClusterEndpointIdentifier}.cluster-custom-example.rds.amazonaws.com",
      },
      states: { at: "Status", creating: "creating", ready: "available", updating: "modifying", deleting: "deleting" },
      errors: {
        absent: "DBClusterEndpointNotFoundFault",
        exists: "DBClusterEndpointAlreadyExistsFault",
        busy: "InvalidDBClusterEndpointStateFault",
      },
      show: ({ EndpointType }: DBClusterEndpoint) => ({
        EndpointType: "CUSTOM",
        CustomEndpointType: EndpointType?.toUpperCase(),
      }),
      operations: { DescribeDBClusterEndpoints: { verb: "list", emptyIfAbsent: true } },
    },
  },
} satisfies ServiceDescription;
