apiVersion: quicksight.services.k8s.aws/v1alpha1
kind: DataSet
metadata: { name: orders }
spec:
  awsAccountID: "123456789012"
  id: $(name)
  name: Orders
  importMode: SPICE
  physicalTableMap:
    orders:
      relationalTable:
        dataSourceARN: arn:aws:quicksight:us-east-1:123456789012:datasource/shop
        catalog: shop
        schema: public
        name: orders
        inputColumns: [{ id: total, name: total, type: DECIMAL, subType: FIXED }]
    query:
      customSQL:
        dataSourceARN: arn:aws:quicksight:us-east-1:123456789012:datasource/shop
        name: totals
        sqlQuery: SELECT total FROM orders
        columns: [{ id: total, name: total, type: DECIMAL, subType: FIXED }]
    files:
      s3Source:
        dataSourceARN: arn:aws:quicksight:us-east-1:123456789012:datasource/shop
        inputColumns: [{ id: total, name: total, type: DECIMAL, subType: FIXED }]
        uploadSettings:
          {
            format: CSV,
            containsHeader: true,
            delimiter: ";",
            startFromRow: 1,
            textQualifier: DOUBLE_QUOTE,
            customCellAddressRange: "A1:B9",
          }
    tickets:
      saaSTable:
        dataSourceARN: arn:aws:quicksight:us-east-1:123456789012:datasource/shop
        tablePath: [{ id: tickets, name: Tickets }]
        inputColumns: [{ id: total, name: total, type: DECIMAL, subType: FIXED }]
  parameters:
    - dateTimeDatasetParameter: {}
    - decimalDatasetParameter: {}
    - integerDatasetParameter: {}
    - stringDatasetParameter: {}
test:
  fill: {}
  immutable: { useAs: OTHER }
---
harmlessResets: [permissions, columnGroups, fieldFolders, parameters, performanceConfiguration, physicalTableMap]
writeOnly: [folderARNs]
