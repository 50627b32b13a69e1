// An edit must hold wherever its text is seen: in other files, instances and configurations.

#include <map>

#include "fix_harness.hpp"

namespace ulpine::test {
namespace {

TEST(FixReach, OtherConfigurationsAndSuppressedUsesKeepTheirDoubles) {
  expect_fix(R"(#include <algorithm>
#ifdef PRECISE
typedef double real;
typedef double3 real3;
#define APPLY(k) *d *= k
#else
typedef float real;
typedef float3 real3;
#define APPLY(k) *v *= <<k|float(k)>>
#endif
#define KEPT 0.11
#define INNER 0.12
#define OUTER (2 * INNER)
#define FREE <<0.13|0.13f>>
#define PRINTED 0.14
template <class T> __host__ __device__ T tenth(T x) { return x * 0.1; }
__global__ void k(float* v, double* d, real3* p, real* r) {
  p[0].x = p[1].y * <<0.3|decltype(+p[1].y)(0.3)>>;
  r[0] = r[1] * <<0.7|real(0.7)>>;
  v[1] = v[2] * <<KEPT|float(KEPT)>>;
  v[3] = v[4] * KEPT;  // ulpine: ignore[fp64-literal]
  v[5] = v[6] * <<INNER|float(INNER)>>;
  v[7] = v[8] * FREE;
  v[9] = tenth(v[10]);
  v[11] = v[12] * <<PRINTED|float(PRINTED)>>;
  APPLY(0.15);
}
double limit(double x) { return std::max(PRINTED, x); }
#ifdef CHECK
double twice() { return OUTER; }
int count() { return tenth(1000); }
#endif
)");
}

TEST(FixReach, HostFilesOtherArchitecturesAndOtherKernelsCount) {
  const std::map<std::string, std::string> files{{"shared.h", R"(#include <cmath>
#ifndef __CUDACC__
#define __host__
#define __device__
#endif
#define SHARE(x) ((x) * 0.29)
#define PLAIN(x) ((x) * <<0.31|0.31f>>)
template <class T> __host__ __device__ T tenth(T x) { return x * 0.1; }
template <class T> __host__ __device__ T fifth(T x) { return x * 0.2; }
template <class T> __host__ __device__ T third(T x) { return x * <<0.3|T(0.3)>>; }
__host__ __device__ inline float inverse_root(float x) { return powf(x, -0.5f); }
)"},
                                                 {"k.cu", R"(#include "shared.h"
#define GAIN 0.7
__global__ void chosen(float* v, double* d) {
  v[0] = SHARE(v[1]);
  v[2] = PLAIN(v[3]);
  v[4] = tenth(v[5]);
  v[6] = fifth(v[7]);
  v[8] = third(v[9]);
  v[10] = inverse_root(v[11]);
#if __CUDA_ARCH__ >= 900
  v[12] *= <<GAIN|float(GAIN)>>;
#else
  d[0] *= GAIN;
#endif
}
__global__ void other(int* n) { n[0] = fifth(n[1]); }
)"},
                                                 {"host.cpp", R"(#include "shared.h"
double share(double x) { return SHARE(x) + third(x); }
float plain(float x) { return PLAIN(x); }
int count() { return tenth(1000); }
)"}};
  const Scratch scratch;
  for (const auto& [name, marked] : files) scratch.write(name, side_of(marked, false));
  const auto entry = [&](const std::string& file, const std::string& command) {
    return Json{{"directory", scratch / ""}, {"file", file}, {"command", command + " -c " + file}};
  };
  scratch.write("compile_commands.json",
                Json{entry("k.cu", "nvcc -gencode arch=compute_80,code=sm_80 -arch=sm_90 -w"),
                     entry("host.cpp", "c++ -std=c++11 -Wall -Werror -MD -MF host.d -o host.o")}
                    .dump());
  const Json report = scratch.audit({".", "--fix", "--arch", "sm_90", "--kernel", "chosen"});
  EXPECT_EQ(report["status"], 1) << report["skipped"];
  for (const auto& [name, marked] : files) EXPECT_EQ(scratch.read(name), side_of(marked, true));
  EXPECT_FALSE(exists(scratch / "host.d"));
}

TEST(FixReach, HeaderGetsNoEditIfAFileThatMaySeeItCannotBeRead) {
  const Scratch scratch;
  scratch.write("k.h", "__device__ inline float tenth(float x) { return x * 0.1; }\n");
  scratch.write("k.cu", "#include \"k.h\"\n__global__ void k(float* v) { *v = tenth(*v); }\n");
  scratch.write("other.cu", "#include \"generated.h\"\n");
  const Json fix = scratch.audit({"k.cu", "other.cu"})["findings"][0]["fix"];
  EXPECT_EQ(fix["edits"], Json::array());
  EXPECT_THAT(fix["reason"], HasSubstr("other.cu may see it"));
}

}  // namespace
}  // namespace ulpine::test
