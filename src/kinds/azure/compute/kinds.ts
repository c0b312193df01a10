import { asoKinds } from "moorline";

/** This code mostly means that a quota is used up. */
const errors = { transient: ["OperationNotAllowed"] };

export default asoKinds("compute", {
  Disk: {
    lasting: true,
    errors: {
      transient: [
        { code: "BadRequest", message: /DiskAccess .* not found/ },
        { code: "Conflict", message: /DiskAccess .* is in failed state/ },
      ],
    },
  },
  Image: { lasting: true },
  Snapshot: { lasting: true },
  VirtualMachine: { lasting: true, errors },
  VirtualMachineScaleSet: {
    fields: { "virtualMachineProfile.extensionProfile.extensions": { extendedBy: { key: "name" } } },
    errors,
  },
});
