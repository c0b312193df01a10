apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { password: first-password, other: second-password }
---
apiVersion: quicksight.services.k8s.aws/v1alpha1
kind: DataSource
metadata: { name: shop }
spec:
  awsAccountID: "123456789012"
  id: $(name)
  name: Shop
  type: POSTGRESQL
  parameters:
    postgreSQLParameters: { host: shop.example.com, port: 5432, database: shop }
  credentials:
    credentialPair:
      username: reader
      password: { name: $(name), key: password }
      alternateDataSourceParameters:
        - amazonElasticsearchParameters: {}
        - amazonOpenSearchParameters: {}
        - athenaParameters: {}
        - auroraParameters: {}
        - auroraPostgreSQLParameters: {}
        - awsIOtAnalyticsParameters: {}
        - bigQueryParameters: {}
        - confluenceParameters: {}
        - customConnectionParameters: {}
        - databricksParameters: {}
        - exasolParameters: {}
        - impalaParameters: {}
        - jiraParameters: {}
        - mariaDBParameters: {}
        - mySQLParameters: {}
        - oracleParameters: {}
        - postgreSQLParameters: {}
        - prestoParameters: {}
        - qBusinessParameters: {}
        - rdsParameters: {}
        - redshiftParameters: {}
        - s3KnowledgeBaseParameters: {}
        - s3Parameters: {}
        - serviceNowParameters: {}
        - snowflakeParameters: {}
        - sparkParameters: {}
        - sqlServerParameters: {}
        - starburstParameters: {}
        - teradataParameters: {}
        - trinoParameters: {}
        - twitterParameters: {}
        - webCrawlerParameters: {}
    keyPairCredentials:
      { privateKey: { name: $(name), key: password }, privateKeyPassphrase: { name: $(name), key: password } }
    webProxyCredentials: { webProxyPassword: { name: $(name), key: password } }
test:
  fill: {}
  edits:
    parameters: { to: { postgreSQLParameters: { host: replica.example.com, port: 5432, database: shop } } }
    credentials.credentialPair.password: { to: { name: $(name), key: other } }
    credentials.keyPairCredentials.privateKey: { to: { name: $(name), key: other } }
    credentials.keyPairCredentials.privateKeyPassphrase: { to: { name: $(name), key: other } }
    credentials.webProxyCredentials.webProxyPassword: { to: { name: $(name), key: other } }
---
harmlessResets: [permissions, sslProperties]
writeOnly: [folderARNs, credentials]
excused:
  A data source has the parameters of one engine. The alternate parameters, which have the same type, set those of all:
    [spec.parameters]
