.PHONY: build lint unit lifecycle e2e conformance test upstream account-test golden release-test demo dev docs lab simulate mutate failover throttled bench-records bench-azure bench bench-plan exercised

SOURCES := $(shell find src scripts data -name '*.ts' -o -name '*.json')
INSTALLED := node_modules/.package-lock.json
BUILT := dist/.built

# Each AWS service's model is kept here until its inputs change.
export SHAPES_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/moorline/shapes

$(INSTALLED): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

$(BUILT): $(INSTALLED) $(SOURCES)
	npm run build
	@touch $@

build: $(BUILT)

# etcd, the API server, kubectl, the AWS emulator, MySQL, PostgreSQL and ruff, from conda-forge into a cache.
lab: $(INSTALLED)
	npx tsx dev/lab/install.ts

# The lab's install prints the folder of its programs, which has ruff. TypeScript's native compiler checks the types
# far faster; the build needs the older one for its API.
lint: lab
	npx biome ci --error-on-warnings .
	"$$(npx tsx dev/lab/install.ts)/ruff" check --no-cache .
	node node_modules/typescript-native/bin/tsc

unit: build
	npx vitest run --project unit

# The conformance steps for every kind, with the controller in process. KINDS=sns,iam/User narrows it, and STEPS=short runs CI's part.
lifecycle: build lab
	npx vitest run --project 'lifecycle-*'

# With the API server and the built operator: the engine, every CRD, whole applications, and the conformance steps for a few kinds.
e2e: build lab
	npx vitest run --project e2e --project e2e-extended

# All that CI runs.
test: $(INSTALLED)
	$(MAKE) --jobs=3 lint build lab
	STEPS=short npx vitest run --project unit --project 'lifecycle-*' --project e2e

# The conformance steps for every kind, with the API server and the built operator. KINDS narrows it.
conformance: build lab
	npx vitest run --project conformance

# Compares our CRDs with ACK's and ASO's, and replays recordings of both clouds. test/upstream/data.ts describes UPSTREAM_DATA.
upstream: build lab
	UPSTREAM_DATA='$(UPSTREAM_DATA)' npx vitest run --project upstream $(OPTIONS)

# Creates and deletes resources in a real account. docs/testing-on-an-account.md says how; OPTIONS=--help, what else there is.
account-test: build lab
	node --import tsx test/account/main.ts $(if $(CLOUD),--cloud '$(CLOUD)') $(OPTIONS)

# Rewrites the lists of our CRDs' paths and types in test/golden/crds.
golden: build
	npx tsx test/golden/write.ts

# Installs the last commit from its git URL, which builds it afresh and fetches every dependency.
release-test: lab
	npx vitest run --project release

demo: build lab
	npx tsx dev/demo/demo.ts

dev: build lab
	npx tsx dev/demo/dev.ts

SEEDS ?= 1 100000

# The first and last seed of a long run, or one seed to replay.
simulate: build
	npx tsx test/simulation/long-run.ts $(SEEDS)

# Removes each safety guard from a copy of the source, and shows that the simulation notices.
mutate: build
	npx tsx test/simulation/mutate.ts

# Times the standby after the leader is killed, and after it is asked to stop.
failover: build lab
	npx tsx bench/failover.ts

throttled: build lab
	npx tsx bench/throttled.ts

# Measures the operator beside ACK's controllers. docs/performance.md says what PEER and CRDS are; OPTIONS=--help, what else there is.
bench: build lab
	npx tsx bench/versus/main.ts $(if $(PEER),--peer '$(PEER)' --crds '$(CRDS)') $(OPTIONS)

# Times 1,000 new records of one zone, within Route 53's limits.
bench-records: build lab
	npx tsx bench/records.ts

# Measures the install, the start and a deletion with every Azure kind. The API server outgrows the lab's usual limit.
bench-azure: build lab
	GOMEMLIMIT=off GOGC=100 npx tsx bench/azure-kinds.ts

# Times plan and import, for 1,000 and 10,000 queues.
bench-plan: build
	npx tsx bench/plan.ts

# Takes an AwsResource of each type through one life. SCHEMAS is a folder of CloudFormation's resource type schemas.
aws-types: build lab
	SCHEMAS='$(SCHEMAS)' npx vitest run --project schemas

# Rewrites test/fields/exercised from a run on stock moto, for the reference. KINDS narrows it.
exercised: build lab
	npx vitest run --project fields
	npx biome format --write test/fields/exercised test/format-1/id-keys.json

# Rewrites the generated pages.
docs: build
	npx tsx scripts/write-reference.ts
