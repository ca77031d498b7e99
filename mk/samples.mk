# The samples that are C games.

EMBED := $(BUILD)/vault
FISHING := $(BUILD)/fishing

.PHONY: run-embed run-fishing

run-embed: ## install what is missing, build, and play samples/embed, a C game with Stance inside
	@mk/packages.sh install library embed
	@$(MAKE) $(PARALLEL) $(EMBED)
	$(EMBED) samples/embed/scripts

run-fishing: ## the same for samples/fishing, a C game for the terminal
	@mk/packages.sh install library
	@$(MAKE) $(PARALLEL) $(FISHING)
	$(FISHING) samples/fishing

$(BUILD)/obj/samples/embed/%.o: LAYER_FLAGS = -Isrc/include $(call includes,embed,sdl2) \
    -Wno-unused-parameter
$(BUILD)/obj/samples/fishing/%.o: LAYER_FLAGS = -Isrc/include

$(EMBED): $(call objects_of,$(wildcard samples/embed/*.c)) $(DEBUG_LIBRARY) $(LIBRARY)
	$(call link_program,$(shell $(PKG_CONFIG) --libs sdl2) $(LIBRARY_LIBS))

$(FISHING): $(call objects_of,samples/fishing/main.c) $(DEBUG_LIBRARY) $(LIBRARY)
	$(call link_program,$(LIBRARY_LIBS))

programs run-tests tests/scripts/c_samples_spec.lua.run: $(EMBED) $(FISHING)
