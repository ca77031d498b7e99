/* FreeType's own options, less those for the parts that freetype_modules.h leaves out. */
#include <freetype/config/ftoption.h>

#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
