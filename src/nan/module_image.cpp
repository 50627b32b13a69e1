#include "nan/module_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "cuda/formats/cubin.hpp"
#include "cuda/formats/elf.hpp"
#include "cuda/formats/fatbin.hpp"
#include "cuda/formats/ptx.hpp"
#include "nan/rewrite/checks.hpp"

namespace ulpine::nan {
namespace {

using formats::FatbinEntry;
using Kind = FatbinEntry::Kind;

constexpr std::size_t largest_ptx = 64 << 20;

support::Error no_ptx() { return {only_machine_code, ""}; }

std::pair<int, bool> rank(const FatbinEntry& entry) {
  return {entry.architecture.number, entry.architecture.variant != '\0'};
}

bool runs_on(const FatbinEntry& entry, int gpu) {
  const auto [number, variant, is_virtual] = entry.architecture;
  if (variant == 'a') return number == gpu;
  return number <= gpu && (number / 10 == gpu / 10 || (is_virtual && variant == '\0'));
}

template <class Test>
const FatbinEntry* newest(const formats::Fatbin& fatbin, Kind kind, Test is_wanted) {
  const FatbinEntry* best = nullptr;
  for (const FatbinEntry& entry : fatbin) {
    if (entry.kind == kind && is_wanted(entry) && (best == nullptr || rank(entry) > rank(*best)))
      best = &entry;
  }
  return best;
}

/// The builds in a fatbin that a GPU would run. Either may be null.
struct Builds {
  Builds(const formats::Fatbin& fatbin, int gpu) {
    const auto runs = [gpu](const FatbinEntry& entry) { return runs_on(entry, gpu); };
    ptx = newest(fatbin, Kind::ptx, runs);
    cubin = newest(fatbin, Kind::cubin, runs);
  }

  [[nodiscard]] bool has_current_ptx() const {
    return ptx != nullptr && (cubin == nullptr || rank(*ptx) >= rank(*cubin));
  }

  const FatbinEntry* ptx;
  const FatbinEntry* cubin;
};

void note_registers(const model::Module& cubin, ModuleImage& image) {
  for (const model::Function& function : cubin.functions) {
    if (function.resources) image.registers[function.symbol] = function.resources->registers;
  }
}

void add_unit(std::string_view text, ModuleImage& image) {
  std::size_t size = text.size();
  for (const Unit& unit : image.units) size += unit.ptx.size();
  if (size > largest_ptx)
    throw support::Error(fmt::format("its PTX is over the limit of {} MiB", largest_ptx >> 20), "");
  text = text.substr(0, text.find('\0'));
  model::Module& module = image.module;
  const std::size_t earlier = module.ptx.size();
  const model::Architecture target = formats::add_ptx_functions(text, module);
  if (module.architecture.variant == '\0') module.architecture = target;
  image.units.push_back({std::string(text), module.ptx.size() - earlier});
}

/// A cubin holds the PTX of each unit that was built with line information.
ModuleImage from_cubin(std::string_view bytes) {
  ModuleImage image;
  for (const std::string& text : formats::embedded_ptx(formats::ElfFile(bytes)))
    add_unit(text, image);
  if (image.units.empty()) throw no_ptx();
  // Only the machine code knows the source lines.
  model::Module located = formats::read_cubin(bytes);
  if (located.ptx.size() != image.module.ptx.size()) throw no_ptx();
  located.architecture = image.module.architecture;
  image.module = std::move(located);
  image.is_linked = image.units.size() > 1;
  image.exports = exports_of(bytes);
  image.has_exact_registers = true;
  note_registers(image.module, image);
  return image;
}

class FatbinReader {
 public:
  FatbinReader(std::string_view bytes, int gpu)
      : fatbins_(formats::find_fatbins(bytes)),
        builds_(fatbins_.at(0), gpu),
        gpu_(gpu),
        budget_(bytes.size()) {}

  ModuleImage read() {
    const auto [ptx, cubin] = builds_;
    ModuleImage image;
    if (has_units_with_ptx()) {
      add_linked_units(image);
    } else if (cubin != nullptr && !builds_.has_current_ptx() &&
               (ptx == nullptr ||
                !formats::embedded_ptx(formats::ElfFile(unpacked(*cubin))).empty())) {
      return from_cubin(unpacked(*cubin));
    } else if (ptx == nullptr) {
      throw no_ptx();
    } else {
      add_unit(unpacked(*ptx), image);
      if (!builds_.has_current_ptx()) {
        image.objection = fmt::format("its PTX is for {}, and may differ from its code for {}",
                                      ptx->architecture.name(), cubin->architecture.name());
      }
    }
    image.has_exact_registers = cubin != nullptr;
    const FatbinEntry* nearest = cubin != nullptr ? cubin
                                                  : newest(fatbins_[0], Kind::cubin,
                                                           [](const FatbinEntry&) { return true; });
    if (nearest == nullptr) return image;
    const std::string_view code = unpacked(*nearest);
    note_registers(formats::read_cubin(code), image);
    if (image.is_linked && cubin != nullptr) image.exports = exports_of(code);
    return image;
  }

 private:
  /// It lasts until the next call.
  std::string_view unpacked(const FatbinEntry& entry) { return entry.unpack(buffer_, budget_); }

  [[nodiscard]] std::span<const formats::Fatbin> linked_units() const {
    return std::span(fatbins_).subspan(1);
  }

  /// After link-time optimization a unit has neither PTX nor machine code.
  [[nodiscard]] bool has_units_with_ptx() const {
    bool has_ptx = false;
    for (const formats::Fatbin& unit : linked_units()) {
      const Builds builds(unit, gpu_);
      if (builds.ptx == nullptr && builds.cubin == nullptr) return false;
      has_ptx = has_ptx || builds.has_current_ptx();
    }
    return has_ptx;
  }

  void add_linked_units(ModuleImage& image) {
    image.is_linked = true;
    for (const formats::Fatbin& unit : linked_units()) {
      if (const Builds builds(unit, gpu_); builds.has_current_ptx()) {
        add_unit(unpacked(*builds.ptx), image);
      } else {
        const std::string& code = image.machine_code.emplace_back(unpacked(*builds.cubin));
        for (const model::Function& function : formats::read_cubin(code).functions)
          image.machine_code_functions.insert(function.symbol);
      }
    }
  }

  std::vector<formats::Fatbin> fatbins_;
  Builds builds_;
  int gpu_;
  formats::UnpackBudget budget_;
  std::string buffer_;
};

}  // namespace

std::set<std::string> exports_of(std::string_view cubin) {
  std::set<std::string> names;
  const formats::ElfFile file(cubin);
  for (const auto& [name, entry] : file.symbols()) {
    if (entry.st_shndx == SHN_UNDEF || entry.st_shndx >= file.sections().size()) continue;
    const std::string_view section = file.sections()[entry.st_shndx].name;
    const bool is_variable = ELF64_ST_TYPE(entry.st_info) != STT_SECTION &&
                             ELF64_ST_BIND(entry.st_info) != STB_LOCAL &&
                             (section.starts_with(".nv.global") || section == ".nv.constant3");
    if (is_variable || formats::is_kernel(entry)) names.emplace(name);
  }
  return names;
}

ModuleImage read_image(std::string_view bytes, int gpu) {
  if (formats::is_fatbin(bytes)) return FatbinReader(bytes, gpu).read();
  if (formats::is_elf(bytes)) return from_cubin(bytes);
  ModuleImage image;
  add_unit(bytes, image);
  return image;
}

}  // namespace ulpine::nan
