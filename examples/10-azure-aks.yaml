# An AKS cluster, and a PostgreSQL server that only its network can reach. Apply it in any order.
# Azure charges for the cluster's node, the server and the endpoint. The server's name must be unique in Azure: change it, and both passwords.
# The User is created over the private endpoint, so it is Ready only if the operator runs in this network, or in one that reaches it and resolves its zone.
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: moorline-example-aks
spec:
  location: westus3
---
apiVersion: network.azure.com/v1api20240301
kind: VirtualNetwork
metadata:
  name: shop
spec:
  owner:
    name: moorline-example-aks
  location: westus3
  addressSpace:
    addressPrefixes: [10.20.0.0/16]
---
apiVersion: network.azure.com/v1api20240301
kind: VirtualNetworksSubnet
metadata:
  name: nodes
spec:
  owner:
    name: shop
  addressPrefix: 10.20.0.0/22
---
apiVersion: network.azure.com/v1api20240301
kind: VirtualNetworksSubnet
metadata:
  name: endpoints
spec:
  owner:
    name: shop
  addressPrefix: 10.20.4.0/24
---
apiVersion: containerservice.azure.com/v1api20250801
kind: ManagedCluster
metadata:
  name: shop
spec:
  owner:
    name: moorline-example-aks
  location: westus3
  dnsPrefix: shop
  identity:
    type: SystemAssigned
  networkProfile:
    networkPlugin: azure
    networkPluginMode: overlay
  agentPoolProfiles:
    - name: system
      mode: System
      count: 1
      vmSize: Standard_D2ds_v5
      vnetSubnetReference:
        group: network.azure.com
        kind: VirtualNetworksSubnet
        name: nodes
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-db-admin
stringData:
  password: Change-this-admin-1
---
apiVersion: dbforpostgresql.azure.com/v1api20240801
kind: FlexibleServer
metadata:
  name: shop-db
spec:
  owner:
    name: moorline-example-aks
  azureName: moorline-example-shop
  location: westus3
  version: "16"
  sku:
    name: Standard_B1ms
    tier: Burstable
  storage:
    storageSizeGB: 32
  network:
    publicNetworkAccess: Disabled
  administratorLogin: shopadmin
  administratorLoginPassword:
    name: shop-db-admin
    key: password
---
apiVersion: dbforpostgresql.azure.com/v1api20240801
kind: FlexibleServersDatabase
metadata:
  name: orders
spec:
  owner:
    name: shop-db
  charset: utf8
---
apiVersion: network.azure.com/v1api20240301
kind: PrivateEndpoint
metadata:
  name: shop-db
spec:
  owner:
    name: moorline-example-aks
  location: westus3
  subnet:
    reference:
      group: network.azure.com
      kind: VirtualNetworksSubnet
      name: endpoints
  privateLinkServiceConnections:
    - name: shop-db
      groupIds: [postgresqlServer]
      privateLinkServiceReference:
        group: dbforpostgresql.azure.com
        kind: FlexibleServer
        name: shop-db
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZone
metadata:
  name: postgres
spec:
  owner:
    name: moorline-example-aks
  azureName: privatelink.postgres.database.azure.com
  location: global
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  name: shop
spec:
  owner:
    name: postgres
  location: global
  registrationEnabled: false
  virtualNetwork:
    reference:
      group: network.azure.com
      kind: VirtualNetwork
      name: shop
---
apiVersion: network.azure.com/v1api20240301
kind: PrivateEndpointsPrivateDnsZoneGroup
metadata:
  name: postgres
spec:
  owner:
    name: shop-db
  privateDnsZoneConfigs:
    - name: postgres
      privateDnsZoneReference:
        group: network.azure.com
        kind: PrivateDnsZone
        name: postgres
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-db-user
stringData:
  password: Change-this-user-1
---
apiVersion: dbforpostgresql.azure.com/v1
kind: User
metadata:
  name: shop
spec:
  owner:
    name: shop-db
  localUser:
    serverAdminUsername: shopadmin
    serverAdminPassword:
      name: shop-db-admin
      key: password
    password:
      name: shop-db-user
      key: password
