// Machine code that can take the place of a program's own module.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "nan/module_image.hpp"
#include "nan/toolkit.hpp"

namespace ulpine::nan {

struct StandIn {
  std::string cubin;
  /// By what factor a thread's stack must grow, to allow as deep a recursion as before.
  std::uint32_t stack_growth = 1;
};

class StandInBuilder {
 public:
  StandInBuilder(const ModuleImage& image, int gpu);

  /// The registers that each function takes without checks.
  [[nodiscard]] const std::map<std::string, std::uint32_t>& plain_registers() const {
    return registers_;
  }

  /// Builds `ptx`, which is the image's units with checks. Throws unless the program can use the
  /// result in every way that it could use the image.
  [[nodiscard]] StandIn make(const std::vector<std::string>& ptx);

 private:
  [[nodiscard]] Assembled build(const std::vector<std::string>& ptx,
                                std::uint32_t most_registers) const;
  [[nodiscard]] Assembled build_checked(const std::vector<std::string>& ptx) const;
  /// The image without checks, which few modules need to have built.
  const Assembled& plain();
  void require_room_in_unchecked_kernels(const Assembled& linked) const;
  [[nodiscard]] std::uint32_t stack_growth(const Assembled& checked);

  const ModuleImage& image_;
  model::Architecture architecture_;
  std::map<std::string, std::uint32_t> registers_;
  std::optional<Assembled> plain_;
};

}  // namespace ulpine::nan
