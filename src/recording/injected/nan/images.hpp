#pragma once

#include <string>

namespace ulpine::inject {

/// The bytes of the fatbin, cubin or PTX that the driver has just loaded from `start`, and of the
/// fatbins that it was linked from. Empty if they hold no PTX that a GPU of that architecture could
/// run.
[[nodiscard]] std::string image_with_ptx(const void* start, int architecture);

}  // namespace ulpine::inject
