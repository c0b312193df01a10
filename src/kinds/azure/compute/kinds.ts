import { arm, asJsonObject, asoKinds, type FieldFacts, getPath, type JsonObject, type KindFacts } from "moorline";

const {
  each,
  FIXED,
  leftOutWith,
  OFF,
  ON,
  oneOf,
  overLiveItems,
  PROTECTS,
  READ_ONLY,
  RESETS,
  SAFEGUARD,
  sameName,
  UNSHOWN,
  within,
} = arm;

/** This code mostly means that a quota is used up. */
const errors = { transient: ["OperationNotAllowed"] };

const ON_DISK: FieldFacts = {
  completionPercent: READ_ONLY,
  diskAccessReference: {
    leftOutWhen: ({ networkAccessPolicy }) => /^(AllowAll|DenyAll)$/i.test(String(networkAccessPolicy)),
  },
  networkAccessPolicy: { default: "AllowAll" },
};

/** An extension's settings may be all that makes it guard the machine. */
const EXTENSION: KindFacts = { fields: each(["publisher", "settings", "type"], PROTECTS) };

/** The fields of a machine, which a scale set has below `prefix`. */
function machineFields(prefix: string): FieldFacts {
  return within(prefix, {
    ...each(["osProfile.customData", "userData"], { writeOnly: true }),
    "applicationProfile.galleryApplications": RESETS,
    "diagnosticsProfile.bootDiagnostics.storageUri": leftOutWith(
      `${prefix}diagnosticsProfile.bootDiagnostics.enabled`,
      false,
    ),
    "osProfile.linuxConfiguration.provisionVMAgent": ON,
    // It commonly has the password for an automatic logon.
    "osProfile.windowsConfiguration.additionalUnattendContent.content": { ...UNSHOWN, sensitive: true },
    "osProfile.windowsConfiguration.enableAutomaticUpdates": ON,
    "osProfile.windowsConfiguration.provisionVMAgent": ON,
    priority: PROTECTS,
    "securityProfile.encryptionAtHost": SAFEGUARD,
  });
}

/** An image is named in one of four ways. */
const IMAGE_NAMES = [
  ["publisher", "offer", "sku", "version"],
  ["reference"],
  ["communityGalleryImageId"],
  ["sharedGalleryImageId"],
].map((way) => way.map((name) => `virtualMachineProfile.storageProfile.imageReference.${name}`));

export default asoKinds("compute", {
  CapacityReservationGroup: { fields: { reservationType: PROTECTS } },
  Disk: {
    lasting: true,
    fields: {
      ...ON_DISK,
      maxShares: PROTECTS,
      // Only a premium disk has a performance tier.
      tier: { leftOutWhen: (declared) => /^Standard/i.test(String(getPath(declared, "sku.name"))) },
    },
    errors: {
      transient: [
        { code: "BadRequest", message: /DiskAccess .* not found/ },
        { code: "Conflict", message: /DiskAccess .* is in failed state/ },
      ],
    },
  },
  // It fetches its key with its identity.
  DiskEncryptionSet: { fields: { "identity.type": PROTECTS } },
  Image: { lasting: true, fields: { sourceVirtualMachine: PROTECTS } },
  Snapshot: { lasting: true, fields: { ...ON_DISK, incremental: { ...OFF, ...FIXED } } },
  VirtualMachine: {
    lasting: true,
    fields: { ...machineFields(""), ...each(["host", "platformFaultDomain"], PROTECTS) },
    // `resources` has the extensions, with which Azure refuses a PUT.
    writable: ({ resources: _extensions, ...reply }) => reply,
    completeUpdate: (body, update) => overLiveItems(body, update, "storageProfile.dataDisks", "lun", overLiveDisk),
    errors,
  },
  VirtualMachineScaleSet: {
    fields: {
      ...machineFields("virtualMachineProfile."),
      ...oneOf(...IMAGE_NAMES),
      overprovision: { satisfiedBy: undefined, ...PROTECTS },
      singlePlacementGroup: { satisfiedBy: undefined },
      "virtualMachineProfile.extensionProfile.extensions": { extendedBy: { key: "name" } },
    },
    errors,
  },
  VirtualMachineScaleSetsExtension: EXTENSION,
  VirtualMachinesExtension: EXTENSION,
});

/** A disk that the machine has made is found again by its name and id. Another disk at that LUN inherits nothing. */
function overLiveDisk(disk: JsonObject, live: JsonObject): JsonObject {
  const [own, attached] = [asJsonObject(disk.managedDisk), asJsonObject(live.managedDisk)];
  const isSame = sameName(String(own.id ?? disk.name ?? live.name), String(own.id ? attached.id : live.name));
  return isSame ? { ...live, ...disk, ...(live.managedDisk && { managedDisk: { ...attached, ...own } }) } : disk;
}
