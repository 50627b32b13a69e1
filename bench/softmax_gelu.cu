// Two layers of a transformer, each a kernel of its own: GELU of every activation, and then the
// softmax of each row.

#include "application.cuh"

namespace {

constexpr unsigned rows = 1U << 16;
constexpr unsigned warp_size = 32;
constexpr unsigned per_lane = 32;
constexpr unsigned columns = warp_size * per_lane;

template <class Math>
__host__ __device__ float gelu(float activation) {
  const typename Math::template Real<float> x = activation;
  return float(0.5F * x * (1.0F + Math::erf(x * 0.70710678F)));
}

template <class Math>
__global__ void gelu_layer(const float4* __restrict__ in, float4* __restrict__ out) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 x = in[index];
  out[index] = {gelu<Math>(x.x), gelu<Math>(x.y), gelu<Math>(x.z), gelu<Math>(x.w)};
}

/// A warp takes a row. Each lane adds up its own columns, and then lanes pair off.
template <class Math>
__global__ void softmax_layer(float* all) {
  using Real = typename Math::template Real<float>;
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  float* mine = all + thread / warp_size * columns + thread % warp_size;
  float values[per_lane];
  float largest = -INFINITY;
  for (unsigned i = 0; i < per_lane; ++i) largest = fmaxf(largest, values[i] = mine[i * warp_size]);
  for (unsigned gap = warp_size / 2; gap > 0; gap /= 2) {
    largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, gap));
  }
  Real sum = 0;
  for (float& value : values) sum += value = float(Math::exp(Real(value) - largest));
  for (unsigned gap = warp_size / 2; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0U, float(sum), gap);
  const Real inverse = 1 / sum;
  for (unsigned i = 0; i < per_lane; ++i) mine[i * warp_size] = float(values[i] * inverse);
}

struct SoftmaxGelu {
  using Number = float;
  static constexpr const char* name = "Softmax and GELU, float";
  static constexpr unsigned result_count = rows * columns;

  static std::vector<float> make_inputs() {
    std::vector<float> inputs(result_count);
    for (unsigned index = 0; index < result_count; ++index) {
      inputs[index] = static_cast<float>(bench::uniform(index, -4, 4));
    }
    return inputs;
  }

  template <class Math>
  static void on_gpu(const float* inputs, float* results) {
    gelu_layer<Math><<<bench::blocks_for(result_count / 4), bench::block_size>>>(
        reinterpret_cast<const float4*>(inputs), reinterpret_cast<float4*>(results));
    softmax_layer<Math><<<bench::blocks_for(rows * warp_size), bench::block_size>>>(results);
  }

  /// Adds in the order of the GPU's lanes.
  static void on_cpu(const float* inputs, float* results) {
    using Real = ulpine::strict<float>;
    bench::on_all_cores(rows, [=](unsigned row) {
      float* values = results + std::size_t{row} * columns;
      std::transform(inputs + (values - results), inputs + (values - results) + columns, values,
                     gelu<bench::StrictMath>);
      const float largest = *std::max_element(values, values + columns);
      Real sums[warp_size] = {};
      for (unsigned i = 0; i < columns; ++i) {
        sums[i % warp_size] += values[i] = float(ulpine::exp(Real(values[i]) - largest));
      }
      for (unsigned gap = warp_size / 2; gap > 0; gap /= 2) {
        for (unsigned lane = 0; lane < gap; ++lane) sums[lane] += sums[lane + gap];
      }
      const Real inverse = 1 / sums[0];
      for (unsigned i = 0; i < columns; ++i) values[i] = float(values[i] * inverse);
    });
  }

  static bool is_right(const std::vector<float>& inputs, const std::vector<float>& results) {
    const auto weight = [](double x) { return std::exp(x / 2 * std::erfc(-x / std::sqrt(2.0))); };
    for (unsigned first = 0; first < result_count; first += 257 * columns) {
      double sum = 0;
      for (unsigned i = first; i < first + columns; ++i) sum += weight(inputs[i]);
      for (unsigned i = first; i < first + columns; ++i) {
        if (!bench::is_close(results[i] * sum / weight(inputs[i]), 1, 3e-6)) return false;
      }
    }
    return true;
  }
};

}  // namespace

int main() { return bench::run<SoftmaxGelu>(); }
