# For OpenBench, which runs `make EXE=path EVALFILE=network` and expects the engine at that path.

EXE ?= tabiya
EVALFILE ?= data/network.bin
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# `make FEATURES=tune` shows the search's constants as UCI options.
FEATURES ?=

export TABIYA_EVALFILE := $(EVALFILE)

.PHONY: engine
engine:
	cargo build --release --locked --bin tabiya --features "$(FEATURES)" --target-dir target
	cp "target/release/tabiya$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
