#include <ulpine/ulpine.hpp>

using Strict = ulpine::strict<FIRST>;

auto mix(FIRST x, SECOND y) { return EXPRESSION; }
