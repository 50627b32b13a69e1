// The x component of the Lennard-Jones force on each atom of a shaken crystal, from its neighbours.

#include "application.cuh"

namespace {

constexpr int side = 64;
constexpr unsigned atoms = side * side * side;
constexpr int reach = 2;
constexpr double spacing = 1.125;

__host__ __device__ unsigned atom_at(int x, int y, int z) {
  return (z & (side - 1)) * side * side + (y & (side - 1)) * side + (x & (side - 1));
}

/// Adds up `radial(r) * dx` over the atoms up to `reach` sites away, with periodic edges.
template <class Real, class Radial>
__host__ __device__ Real force_on(const double* shifts, unsigned atom, Radial radial) {
  const int x = atom % side;
  const int y = atom / side % side;
  const int z = atom / side / side;
  const Real own[] = {shifts[atom], shifts[atoms + atom], shifts[2 * atoms + atom]};
  Real force = 0;
  for (int k = -reach; k <= reach; ++k) {
    for (int j = -reach; j <= reach; ++j) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
      for (int i = -reach; i <= reach; ++i) {
        const unsigned other = atom_at(x + i, y + j, z + k);
        if (other == atom) continue;
        const Real dx = own[0] - shifts[other] - i * spacing;
        const Real dy = own[1] - shifts[atoms + other] - j * spacing;
        const Real dz = own[2] - shifts[2 * atoms + other] - k * spacing;
        force += radial(dx * dx + dy * dy + dz * dz) * dx;
      }
    }
  }
  return force;
}

template <class Math>
struct WithPowers {
  template <class Real>
  __host__ __device__ Real operator()(Real squared_distance) const {
    const Real r = Math::sqrt(squared_distance);
    return 48.0 * Math::pow(r, -14) - 24.0 * Math::pow(r, -8);
  }
};

struct WithProducts {
  __host__ __device__ double operator()(double squared_distance) const {
    const double sixth = 1 / (squared_distance * squared_distance * squared_distance);
    return 24 * sixth * (2 * sixth - 1) / squared_distance;
  }
};

struct LennardJones : bench::OneThreadEach<LennardJones> {
  static constexpr const char* name = "Lennard-Jones forces, double";
  static constexpr unsigned result_count = atoms;

  /// How far each atom is from its site, along x, then y, then z.
  static std::vector<double> make_inputs() {
    std::vector<double> shifts(std::size_t{3} * atoms);
    for (std::size_t index = 0; index < shifts.size(); ++index)
      shifts[index] = bench::uniform(index, -0.1, 0.1);
    return shifts;
  }

  template <class Math>
  static __host__ __device__ auto compute(const double* shifts, unsigned atom) {
    return force_on<typename Math::template Real<double>>(shifts, atom, WithPowers<Math>{});
  }

  /// The forces must cancel, and agree with a formula that has no powers.
  static bool is_right(const std::vector<double>& shifts, const std::vector<double>& forces) {
    ulpine::compensated_sum<double> total;
    for (const double force : forces) total += force;
    for (unsigned atom = 0; atom < atoms; atom += 101) {
      const auto expected = force_on<double>(shifts.data(), atom, WithProducts{});
      if (!bench::is_close(forces[atom], expected, 1e-11)) return false;
    }
    return bench::is_close(total.value(), 0, 1e-8);
  }
};

}  // namespace

int main() { return bench::run<LennardJones>(); }
