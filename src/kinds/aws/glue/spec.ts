/* The SDK types two maps by their possible keys, which would make them objects. ACK has them as maps. */
import type {
  CodeGenConfigurationNode,
  CreateJobRequest,
  EvaluateDataQualityMultiFrame,
  JDBCConnectorOptions,
  JDBCConnectorSource,
} from "@aws-sdk/client-glue";
import type { StringMap } from "moorline";

/** Gives one member another type, and keeps its comment. */
type With<Type, Name, Value> = { [Each in keyof Type]: Each extends Name ? Value : Type[Each] };

type Quality = With<EvaluateDataQualityMultiFrame, "AdditionalOptions", StringMap>;
type Jdbc = With<JDBCConnectorSource, "AdditionalOptions", With<JDBCConnectorOptions, "DataTypeMapping", StringMap>>;
type Node = With<With<CodeGenConfigurationNode, "EvaluateDataQualityMultiFrame", Quality>, "JDBCConnectorSource", Jdbc>;

export type Spec = With<CreateJobRequest, "CodeGenConfigurationNodes", Record<string, Node>>;
