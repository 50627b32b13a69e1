// flags: --use_fast_math
__global__ void forms(float* v, int n) {
  const float unit = __saturatef(v[0]);
  v[1] = sinf(100.0f * unit); // expect: approx-domain
  sincosf(-500.0f - unit, v + 2, v + 3); // expect: approx-domain
  v[4] = exp10f(50.0f * unit); // expect: approx-domain
  v[5] = expf(-fmaxf(fminf(v[6], 0.0f), -100.0f)); // expect: approx-domain
  v[7] = log2f(1.0f - 1e-6f * unit); // expect: approx-domain
  v[8] = logf(v[9] + 1e-40f); // expect: approx-domain
  v[10] = v[11] / fmaxf(v[12], 1e-42f); // expect: approx-domain
  v[13] = rsqrtf(v[14] * v[14] + 1e-39f); // expect: approx-domain
  v[15] = v[16] / (1e38f + 1e38f * unit); // expect: approx-domain
  v[17] = __powf(v[18], 7.0f); // expect: approx-domain // expect: pow-replaceable
  v[19] = __powf(unit - 0.5f, static_cast<float>(n)); // expect: approx-domain
}
