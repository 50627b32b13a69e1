#include "measure/digest.hpp"

#include "measure/sampling.hpp"

namespace ulpine::measure {

Arguments digest_arguments(const catalogue::Row& row) {
  constexpr std::uint64_t seed = 0xd16e57;
  constexpr std::size_t count = 1 << 16;
  catalogue::Row plain = row;
  plain.boundaries.clear();
  plain.reduction_step = 0;
  Arguments arguments = random_arguments(plain, seed, count);
  arguments.append(special_arguments(plain));
  return within_domain(row, std::move(arguments));
}

// 64-bit FNV-1a over the little-endian bytes.
std::uint64_t digest_of(std::span<const Bits> results) {
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const Bits result : results) {
    for (int shift = 0; shift < 64; shift += 8) {
      digest = (digest ^ (result >> shift & 0xff)) * 0x100000001b3;
    }
  }
  return digest;
}

}  // namespace ulpine::measure
