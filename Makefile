.PHONY: build lint unit e2e conformance test release-test demo dev docs lab simulate mutate failover throttled bench bench-plan exercised

SOURCES := $(shell find src scripts -name '*.ts')
INSTALLED := node_modules/.package-lock.json
BUILT := dist/.built

$(INSTALLED): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

$(BUILT): $(INSTALLED) $(SOURCES)
	npm run build
	@touch $@

build: $(BUILT)

# etcd, the API server, kubectl and the AWS emulator, from conda-forge into a cache.
lab: $(INSTALLED)
	npx tsx dev/lab/install.ts

lint: $(INSTALLED)
	npx biome ci --error-on-warnings .
	npx tsc

unit: build
	npx vitest run --project unit

# The conformance test of all AWS kinds takes as long as the other tests together, so these stand for them there.
SAMPLE := kms,sqs

e2e: build lab
	KINDS=$(SAMPLE) npx vitest run --project e2e

conformance: build lab
	npx vitest run test/conformance/conformance.test.ts

test: $(INSTALLED)
	$(MAKE) --jobs=3 lint build lab
	KINDS=$(SAMPLE) npx vitest run --project unit --project e2e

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

# Times plan and import, for 1,000 and 10,000 queues.
bench-plan: build
	npx tsx bench/plan.ts

# Rewrites docs/exercised.md, from a run on stock moto.
exercised: build lab
	npx vitest run --project fields

# Rewrites the generated pages.
docs: build
	npx tsx scripts/write-reference.ts
