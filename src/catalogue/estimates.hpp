// Estimates for `Reference`, where libm's own function would make a sweep over all floats slow.
// Each takes only numbers that a float can hold.
#pragma once

namespace ulpine::catalogue {

[[nodiscard]] double quick_sin(double x);
[[nodiscard]] double quick_cos(double x);
[[nodiscard]] double quick_pown(double x, double n);

}  // namespace ulpine::catalogue
