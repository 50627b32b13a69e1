#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cuda/formats/elf.hpp"
#include "cuda/model/module.hpp"

namespace ulpine::formats {

[[nodiscard]] inline bool is_kernel(const Elf64_Sym& symbol) {
  constexpr unsigned kernel_flag = 0x10;
  return ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && (symbol.st_other & kernel_flag) != 0;
}

/// The PTX of each unit of a cubin that has line information, without `.loc` and `.file` lines.
[[nodiscard]] std::vector<std::string> embedded_ptx(const ElfFile& cubin);

/// Decodes a cubin: its functions, their source lines and the PTX that they came from. `ptx`, if
/// given, is the text that the cubin was assembled from; it is more exact than the embedded copy.
/// For an architecture that ulpine doesn't know, the module has no functions.
[[nodiscard]] model::Module read_cubin(std::string_view bytes, std::string_view ptx = {});

}  // namespace ulpine::formats
