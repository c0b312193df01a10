apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: shop }
spec:
  name: $(name)
  scope: REGIONAL
  capacity: 100
  visibilityConfig: { metricName: group, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: false }
  rules:
    - name: countries
      priority: 1
      action: { block: {} }
      statement:
        notStatement: '{"statement":{"geoMatchStatement":{"countryCodes":["US"]}}}'
      visibilityConfig: { metricName: countries, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: false }
    - name: rate
      priority: 2
      action: { count: {} }
      statement:
        rateBasedStatement:
          { limit: 1000, aggregateKeyType: IP, scopeDownStatement: '{"geoMatchStatement":{"countryCodes":["US"]}}' }
      visibilityConfig: { metricName: rate, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: false }
test:
  fill: { except: [rules] }
---
# AWS would refuse these rules, each of which gets every statement. They show that each member arrives.
apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: every-statement }
spec:
  name: $(name)
  scope: REGIONAL
  capacity: 100
  visibilityConfig: { metricName: group, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: false }
  rules:
    - name: nested
      overrideAction: { none: {} }
      statement:
        andStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["US"]}}]}'
        orStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["US"]}}]}'
        managedRuleGroupStatement: { scopeDownStatement: '{"geoMatchStatement":{"countryCodes":["US"]}}' }
        rateBasedStatement:
          customKeys:
            - cookie: {}
            - forwardedIP: {}
            - header: {}
            - httpMethod: {}
            - iP: {}
            - labelNamespace: {}
            - queryArgument: {}
            - queryString: {}
            - uriPath: {}
    - {
        name: allQueryArguments,
        action: { allow: {} },
        statement: { byteMatchStatement: { fieldToMatch: { allQueryArguments: {} } } },
      }
    - { name: body, action: { block: {} }, statement: { byteMatchStatement: { fieldToMatch: { body: {} } } } }
    - { name: cookies, action: { captcha: {} }, statement: { byteMatchStatement: { fieldToMatch: { cookies: {} } } } }
    - {
        name: headerOrder,
        action: { challenge: {} },
        statement: { byteMatchStatement: { fieldToMatch: { headerOrder: {} } } },
      }
    - { name: headers, action: { count: {} }, statement: { byteMatchStatement: { fieldToMatch: { headers: {} } } } }
    - {
        name: ja3Fingerprint,
        action: { allow: {} },
        statement: { byteMatchStatement: { fieldToMatch: { ja3Fingerprint: {} } } },
      }
    - { name: jsonBody, action: { block: {} }, statement: { byteMatchStatement: { fieldToMatch: { jsonBody: {} } } } }
    - { name: method, action: { captcha: {} }, statement: { byteMatchStatement: { fieldToMatch: { method: {} } } } }
    - {
        name: queryString,
        action: { challenge: {} },
        statement: { byteMatchStatement: { fieldToMatch: { queryString: {} } } },
      }
    - {
        name: singleHeader,
        action: { count: {} },
        statement: { byteMatchStatement: { fieldToMatch: { singleHeader: {} } } },
      }
    - {
        name: singleQueryArgument,
        action: { allow: {} },
        statement: { byteMatchStatement: { fieldToMatch: { singleQueryArgument: {} } } },
      }
    - { name: uriPath, action: { block: {} }, statement: { byteMatchStatement: { fieldToMatch: { uriPath: {} } } } }
test:
  fill:
    except:
      - rules.statement.andStatement
      - rules.statement.notStatement
      - rules.statement.orStatement
      - rules.statement.managedRuleGroupStatement.scopeDownStatement
      - rules.statement.rateBasedStatement.scopeDownStatement
---
harmlessResets: [customResponseBodies, description, rules]
excused:
  It has the type and the rules of byteMatchStatement's, which is covered:
    - spec.rules.statement.regexMatchStatement.fieldToMatch
    - spec.rules.statement.regexPatternSetReferenceStatement.fieldToMatch
    - spec.rules.statement.sizeConstraintStatement.fieldToMatch
    - spec.rules.statement.sqliMatchStatement.fieldToMatch
    - spec.rules.statement.xssMatchStatement.fieldToMatch
  It has the type and the rules of a rule's action, which is covered:
    - spec.rules.statement.managedRuleGroupStatement.ruleActionOverrides.actionToUse
    - spec.rules.statement.ruleGroupReferenceStatement.ruleActionOverrides.actionToUse
