#include "assets/built_in.h"
