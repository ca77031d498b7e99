#include "cli/options.h"
#include "program.h"

int main(int argc, char **argv) {
    program_start(&argc, &argv);
    return commands_main(argc, argv);
}
