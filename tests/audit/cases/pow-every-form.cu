#include <cmath>
__global__ void powers(float* v, double* d) {
  v[0] = powf(v[1], -1.0f); // expect: pow-replaceable
  v[2] = powf(v[3], 7.0f); // expect: pow-replaceable
  v[4] = powf(v[5], -0.5f); // expect: pow-replaceable
  v[6] = powf(v[7], 1.0f / 3); // expect: pow-replaceable
  v[8] = powf(v[9], -1.0f / 3); // expect: pow-replaceable
  v[10] = powf(2.0f, v[11]); // expect: pow-replaceable
  v[12] = powf(M_E, v[13]); // expect: pow-replaceable
  v[14] = __powf(v[15], 2.0f); // expect: pow-replaceable // expect: approx-domain
  v[16] = powf(v[17], 0.33f) + powf(3.0f, v[18]);
  d[0] = std::pow(10.0, d[1]); // expect: pow-replaceable
}
