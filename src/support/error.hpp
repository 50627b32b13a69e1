#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace ulpine::support {

/// The job could not be done. The message names the input and the cause.
class Error : public std::runtime_error {
 public:
  Error(const std::string& message, std::string remedy)
      : std::runtime_error(message), remedy_(std::move(remedy)) {}

  /// What the user can do about it.
  [[nodiscard]] const std::string& remedy() const noexcept { return remedy_; }

 private:
  std::string remedy_;
};

}  // namespace ulpine::support
