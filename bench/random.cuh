#pragma once

#include <cstdint>

namespace bench {

/// SplitMix64's output function: 64 random bits for each index, the same on the CPU and the GPU.
__host__ __device__ inline std::uint64_t random_bits(std::uint64_t index) {
  std::uint64_t z = (index + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/// In (0, 1). Every step is exact.
__host__ __device__ inline double unit_interval(std::uint32_t bits) {
  return (bits + 0.5) * 0x1p-32;
}

__host__ __device__ inline double uniform(std::uint64_t index, double low, double high) {
  return low + (high - low) * unit_interval(static_cast<std::uint32_t>(random_bits(index)));
}

}  // namespace bench
