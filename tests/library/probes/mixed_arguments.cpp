#include <ulpine/ulpine.hpp>

auto power(FIRST x, SECOND y) { return ulpine::pow(x, y); }
