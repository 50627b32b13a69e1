#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace ulpine::support {

/// The error for input that breaks its format. The caller adds the file's name.
[[nodiscard]] inline Error damaged(const std::string& fault) {
  return {fault, "the file is damaged: build or download it again"};
}

/// Reads little-endian data, and throws rather than pass the end.
class ByteReader {
 public:
  /// `what` names the data in errors, and must outlive the reader.
  ByteReader(std::string_view bytes, std::string_view what) : rest_(bytes), what_(what) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw damaged(std::string(what_) + " is truncated");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  ByteReader take_reader(std::uint64_t count) { return {take(count), what_}; }

  template <class Value>
  Value read() {
    Value value;
    const std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  std::string_view read_string() {
    const std::string_view text = take(rest_.find('\0'));
    take(1);
    return text;
  }

  std::uint64_t read_uleb() { return read_leb(false); }
  std::int64_t read_sleb() { return static_cast<std::int64_t>(read_leb(true)); }

 private:
  std::uint64_t read_leb(bool is_signed) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64;) {
      const auto byte = read<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      shift += 7;
      if ((byte & 0x80U) != 0) continue;
      if (is_signed && shift < 64 && (byte & 0x40U) != 0) value |= ~std::uint64_t{0} << shift;
      return value;
    }
    throw damaged(std::string(what_) + " holds an overlong number");
  }

  std::string_view rest_;
  std::string_view what_;
};

}  // namespace ulpine::support
