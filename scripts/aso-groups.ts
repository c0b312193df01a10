const SERVICES = `
  alertsmanagement apimanagement app appconfiguration authorization batch cache cdn cognitiveservices communication
  compute containerinstance containerregistry containerservice databasewatcher datafactory dataprotection dbformariadb
  dbformysql dbforpostgresql devices documentdb entra eventgrid eventhub insights keyvault kubernetesconfiguration kusto
  machinelearningservices managedidentity monitor network network.frontdoor notificationhubs operationalinsights quota
  redhatopenshift resources search servicebus signalrservice sql storage subscription synapse web`;

/** The API groups of Azure Service Operator. RBAC has no wildcard for part of a group's name. */
export const ASO_GROUPS = SERVICES.trim()
  .split(/\s+/)
  .map((service) => `${service}.azure.com`);
