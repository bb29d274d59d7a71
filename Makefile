# For OpenBench, which runs `make EXE=path` and expects the engine at that path.

EXE ?= tabiya
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo build --release --locked --bin tabiya --target-dir target
	cp "target/release/tabiya$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
