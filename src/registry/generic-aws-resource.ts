export { genericResource as default } from "../clouds/aws/generic/definition.ts";
