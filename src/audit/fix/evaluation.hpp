#pragma once

#include <optional>
#include <string>

#include "audit/fix/instance.hpp"

namespace ulpine::audit {

// Runs a computation in its old types and its new ones.

[[nodiscard]] Outcome constant_value(const Instance& instance, std::size_t node);

[[nodiscard]] Samples sampled(const Instance& instance, std::size_t node);

/// An example of ordinary inputs for which the node, as a float, moves by far more than it would
/// if the inputs moved by a rounding error. Nothing if that is at most a chance event.
[[nodiscard]] std::optional<std::string> example_of_lost_digits(const Instance& instance,
                                                                std::size_t node);

/// A value with the digits that tell floats apart, or doubles.
[[nodiscard]] std::string float_text(double value);

}  // namespace ulpine::audit
