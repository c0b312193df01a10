import { expect, test } from "vitest";
import { sameMeaning } from "../../src/kind/compare.ts";
import { scripted } from "../support/scripted-aws.ts";

const id = { Name: "shop", Scope: "REGIONAL", Id: "1" };
const TextTransformations = [{ Priority: 0, Type: "NONE" }];

function webAclWith(...statements: object[]) {
  const Rules = statements.map((Statement, Priority) => ({ Name: `rule-${Priority}`, Priority, Statement }));
  const acl = scripted("wafv2/WebACL", { getWebACL: () => ({ WebACL: { ...id, Rules } }) });
  const read = async () => (await acl.kind.read(acl.api, id)).spec;
  /** The statements that an edit of the imported rules sends. */
  const sentAfter = async (edit: (rules) => void) => {
    const { rules } = structuredClone(await acl.imported(id));
    edit(rules);
    await acl.write(id, { rules }, await read());
    return Object(acl.sent("updateWebACL")[0]).Rules.map(({ Statement }) => Statement);
  };
  return { ...acl, read, sentAfter };
}

function managed(config: object) {
  return { ManagedRuleGroupStatement: { VendorName: "AWS", Name: "Set", ManagedRuleGroupConfigs: [config] } };
}

function exactly(FieldToMatch: object) {
  const SearchString = Buffer.from("s3cr3t");
  return { ByteMatchStatement: { FieldToMatch, PositionalConstraint: "EXACTLY", SearchString, TextTransformations } };
}

const fingerprint = { FallbackBehavior: "MATCH" };
const UNSHOWN = [
  managed({ AWSManagedRulesAntiDDoSRuleSet: { SensitivityToBlock: "LOW" } }),
  exactly({ JA4Fingerprint: fingerprint }),
  { RateBasedStatement: { Limit: 10, CustomKeys: [{ IP: {} }, { JA4Fingerprint: fingerprint }, { ASN: {} }] } },
];

test("a rule that is edited keeps what the spec has no field for", async () => {
  const sent = await webAclWith(...UNSHOWN).sentAfter((rules) => {
    for (const rule of rules) rule.priority += 10;
    rules[2].statement.rateBasedStatement.limit = 20;
    rules[2].statement.rateBasedStatement.customKeys.shift();
  });
  const CustomKeys = [{ JA4Fingerprint: fingerprint }, { ASN: {} }];
  expect(sent).toEqual([UNSHOWN[0], UNSHOWN[1], { RateBasedStatement: { Limit: 20, CustomKeys } }]);
});

test("a declared alternative displaces one that the spec has no field for", async () => {
  const sent = await webAclWith({ AsnMatchStatement: { AsnList: [64496] } }, UNSHOWN[1]).sentAfter((rules) => {
    rules[0].statement = { geoMatchStatement: { countryCodes: ["US"] } };
    rules[1].statement.byteMatchStatement.fieldToMatch = { uriPath: {} };
  });
  expect(sent[0]).toEqual({ GeoMatchStatement: { CountryCodes: ["US"] } });
  expect(sent[1].ByteMatchStatement.FieldToMatch).toEqual({ UriPath: {} });
});

test.each([
  ["COMMON", true],
  ["TARGETED", false],
])("at the level %s of Bot Control, a reply without machine learning settles: %s", async (InspectionLevel, settles) => {
  const acl = webAclWith(managed({ AWSManagedRulesBotControlRuleSet: { InspectionLevel } }));
  const { rules } = await acl.read();
  const declared = structuredClone(rules);
  const [config] = declared[0].statement.managedRuleGroupStatement.managedRuleGroupConfigs;
  config.awsManagedRulesBotControlRuleSet.enableMachineLearning = false;
  expect(sameMeaning(acl.kind.fields.rules, declared, rules)).toBe(settles);
});

test("import leaves out rules that hold the secret of a header", async () => {
  const secret = exactly({ SingleHeader: { Name: "x-origin-verify" } });
  expect(await webAclWith(secret).imported(id)).not.toHaveProperty("rules");
  expect(await webAclWith({ NotStatement: { Statement: secret } }).imported(id)).not.toHaveProperty("rules");
  expect(await webAclWith(exactly({ SingleHeader: { Name: "host" } })).imported(id)).toHaveProperty("rules");
});
