/*
 * The rules of a task definition's containers and volumes. Within a list's item, an omitted member is compared only if
 * it has a default. Members that ECS may fill in have none, such as the user of a FireLens container.
 */
import type { ContainerDefinition, RegisterTaskDefinitionRequest as Spec, Volume } from "@aws-sdk/client-ecs";
import type { MemberRules } from "moorline";
import { DRIVER_OPTIONS } from "./service.ts";

const LIST = { default: [] };
const ORDERED = { default: [], unordered: false };
const MAP = { default: {} };
const TEXT = { default: "" };
const ZERO = { default: 0 };
const OFF = { default: false };

const OPTIONS = { ...MAP, ...DRIVER_OPTIONS };

export const containerRules: MemberRules<ContainerDefinition[], Spec> = {
  // Adoption and import leave out containers that may hold secrets.
  required: false,
  ignoreWhen: ({ containerDefinitions }) => (containerDefinitions?.length ? undefined : "a task needs a container"),
  members: {
    command: ORDERED,
    cpu: ZERO,
    credentialSpecs: LIST,
    dependsOn: LIST,
    disableNetworking: OFF,
    dnsSearchDomains: ORDERED,
    dnsServers: ORDERED,
    dockerLabels: MAP,
    dockerSecurityOptions: LIST,
    entryPoint: ORDERED,
    environment: { ...LIST, members: { value: { ...TEXT, sensitive: true, emptyIsValue: true } } },
    environmentFiles: ORDERED,
    essential: { default: true },
    extraHosts: LIST,
    firelensConfiguration: { members: { options: MAP, type: TEXT } },
    healthCheck: {
      members: {
        command: ORDERED,
        interval: { default: 30 },
        retries: { default: 3 },
        startPeriod: ZERO,
        timeout: { default: 5 },
      },
    },
    hostname: TEXT,
    interactive: OFF,
    links: LIST,
    linuxParameters: {
      members: {
        capabilities: { members: { add: LIST, drop: LIST } },
        devices: LIST,
        initProcessEnabled: OFF,
        sharedMemorySize: ZERO,
        tmpfs: LIST,
      },
    },
    logConfiguration: { members: { logDriver: TEXT, options: OPTIONS, secretOptions: LIST } },
    memory: ZERO,
    memoryReservation: ZERO,
    mountPoints: { ...LIST, members: { readOnly: OFF } },
    portMappings: {
      ...LIST,
      members: {
        appProtocol: TEXT,
        // In the network modes awsvpc and host, ECS turns 0 into the container's port.
        hostPort: { matches: (declared) => declared === 0 },
        name: TEXT,
        protocol: { default: "tcp" },
      },
    },
    privileged: OFF,
    pseudoTerminal: OFF,
    readonlyRootFilesystem: OFF,
    repositoryCredentials: { members: { credentialsParameter: TEXT } },
    resourceRequirements: LIST,
    secrets: LIST,
    startTimeout: ZERO,
    stopTimeout: ZERO,
    systemControls: LIST,
    ulimits: LIST,
    volumesFrom: { ...LIST, members: { readOnly: OFF } },
    workingDirectory: TEXT,
  },
};

export const volumeRules: MemberRules<Volume[], Spec> = {
  members: {
    configuredAtLaunch: OFF,
    dockerVolumeConfiguration: { members: { driverOpts: OPTIONS, labels: MAP } },
    efsVolumeConfiguration: {
      members: {
        authorizationConfig: { members: { accessPointId: TEXT } },
        fileSystemId: TEXT,
        rootDirectory: { default: "/" },
      },
    },
    host: { members: { sourcePath: TEXT } },
  },
};
