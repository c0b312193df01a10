apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPool
metadata: { name: customers }
spec:
  name: $(name)
  deletionProtection: INACTIVE
  mfaConfiguration: OPTIONAL
  usernameAttributes: [email]
  autoVerifiedAttributes: [email]
  policies: { passwordPolicy: { minimumLength: 12, temporaryPasswordValidityDays: 3 } }
  lambdaConfig: { preTokenGenerationConfig: { lambdaVersion: V2_0 } }
  schema:
    - name: tenant
      attributeDataType: String
      developerOnlyAttribute: false
      mutable: true
      required: false
      stringAttributeConstraints: { minLength: "1", maxLength: "64" }
      numberAttributeConstraints: { minValue: "1", maxValue: "9" }
test:
  fill:
    except:
      - aliasAttributes
      - userPoolTags
      - emailVerificationMessage
      - emailVerificationSubject
      - smsVerificationMessage
      - lambdaConfig.preTokenGeneration
      - adminCreateUserConfig.unusedAccountValidityDays
---
apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPool
metadata: { name: older-fields }
spec:
  name: $(name)
  aliasAttributes: [email]
  emailVerificationMessage: Your code is {####}
  emailVerificationSubject: Your code
  smsVerificationMessage: Your code is {####}
  lambdaConfig: { preTokenGeneration: "arn:aws:lambda:us-west-2:123456789012:function:claims" }
  adminCreateUserConfig: { unusedAccountValidityDays: 5 }
---
extended: [schema]
harmlessResets:
  - lambdaConfig.customMessage
  - lambdaConfig.postAuthentication
  - lambdaConfig.postConfirmation
  - lambdaConfig.userMigration
excused:
  It only grows, which a case checks: [spec.schema, spec.userPoolTags]
  It has one value: [spec.lambdaConfig.customEmailSender.lambdaVersion, spec.lambdaConfig.customSMSSender.lambdaVersion]
