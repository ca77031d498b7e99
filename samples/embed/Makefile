# Builds the vault against an installed Stance.
CFLAGS ?= -O2 -Wall

vault: $(wildcard *.c *.h)
	$(CC) -std=c99 $(CFLAGS) $(filter %.c,$^) $(LDFLAGS) \
	    $(shell pkg-config --cflags --libs stance-debug sdl2) -lm -o $@
