#include "recording/injected/nan/images.hpp"

#include <elf.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace ulpine::inject {
namespace {

constexpr std::string_view wrapper_magic = "\xb1\x43\x62\x46";
constexpr std::string_view fatbin_magic = "\x50\xed\x55\xba";
constexpr std::size_t fatbin_header_size = 16;

template <class Value>
Value value_at(const char* start, std::size_t offset) {
  Value value{};
  std::memcpy(static_cast<void*>(&value), start + offset, sizeof value);
  return value;
}

bool starts_with(const char* start, std::string_view magic) {
  return std::strncmp(start, magic.data(), magic.size()) == 0;
}

bool embeds_ptx(std::string_view cubin) {
  constexpr std::string_view section = ".nv_debug_ptx_txt";
  return memmem(cubin.data(), cubin.size(), section.data(), section.size()) != nullptr;
}

std::string_view cubin_at(const char* start) {
  const auto header = value_at<Elf64_Ehdr>(start, 0);
  std::size_t size = std::max(header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize,
                              header.e_phoff + std::size_t{header.e_phnum} * header.e_phentsize);
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const auto section = value_at<Elf64_Shdr>(start, header.e_shoff + index * header.e_shentsize);
    if (section.sh_type == SHT_PROGBITS) size = std::max(size, section.sh_offset + section.sh_size);
  }
  return {start, size};
}

std::string_view fatbin_at(const char* start) {
  return {start, fatbin_header_size + value_at<std::uint64_t>(start, 8)};
}

/// A framework loads hundreds of fatbins without PTX, so they are told apart by their headers.
bool holds_ptx(std::string_view fatbin, int architecture) {
  constexpr std::uint16_t ptx_kind = 1;
  const char* start = fatbin.data();
  for (std::size_t entry = fatbin_header_size; entry < fatbin.size();) {
    const std::size_t size =
        value_at<std::uint32_t>(start, entry + 4) + value_at<std::uint64_t>(start, entry + 8);
    const int target = value_at<std::uint16_t>(start, entry + 28);
    if (size == 0) break;
    if (value_at<std::uint16_t>(start, entry) == ptx_kind
            ? target <= architecture
            : target / 10 == architecture / 10 && embeds_ptx(fatbin.substr(entry, size))) {
      return true;
    }
    entry += size;
  }
  return false;
}

/// Those that -rdc linked into the wrapper's fatbin.
std::vector<std::string_view> units_of(const char* wrapper) {
  constexpr std::uint32_t linked_version = 2;
  std::vector<std::string_view> units;
  if (value_at<std::uint32_t>(wrapper, 4) != linked_version) return units;
  for (const auto* unit = value_at<const char* const*>(wrapper, 16);
       unit != nullptr && *unit != nullptr; ++unit) {
    if (!starts_with(*unit, fatbin_magic)) return {};
    units.push_back(fatbin_at(*unit));
  }
  return units;
}

}  // namespace

std::string image_with_ptx(const void* start, int architecture) {
  const char* bytes = static_cast<const char*>(start);
  std::vector<std::string_view> fatbins;
  if (starts_with(bytes, wrapper_magic)) {
    fatbins = units_of(bytes);
    bytes = value_at<const char*>(bytes, 8);
    if (bytes == nullptr) return {};
  }
  if (starts_with(bytes, ELFMAG))
    return std::string(embeds_ptx(cubin_at(bytes)) ? cubin_at(bytes) : "");
  if (!starts_with(bytes, fatbin_magic))
    return std::strstr(bytes, ".version") == nullptr ? "" : bytes;
  fatbins.insert(fatbins.begin(), fatbin_at(bytes));
  const auto has_ptx = [&](std::string_view each) { return holds_ptx(each, architecture); };
  std::string image;
  if (std::ranges::none_of(fatbins, has_ptx)) return image;
  for (const std::string_view fatbin : fatbins) image += fatbin;
  return image;
}

}  // namespace ulpine::inject
