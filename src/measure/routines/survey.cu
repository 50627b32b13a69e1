#include "measure/routines/survey.hpp"

namespace ulpine::measure {
namespace {

__global__ void fill(SurveyArguments work) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  work.narrow[index] = work.first + index;
  work.wide[index] = same_bits_as<catalogue::Bits>(double{same_bits_as<float>(work.first + index)});
}

__global__ void screen_batch(SurveyResults work) {
  BatchSurvey& batch = work.batches[blockIdx.x];
  const unsigned count = BatchSurvey::size * work.outputs;
  unsigned long long checksum = 0;
  unsigned long long worst = 0;
  for (unsigned position = threadIdx.x; position < count; position += blockDim.x) {
    const unsigned index = blockIdx.x * count + position;
    const unsigned argument = work.first + index / work.outputs;
    const auto result = static_cast<unsigned>(work.results[index]);
    checksum += checksum_term(position, result);
    const double share =
        screen(work.bound, same_bits_as<double>(work.estimates[index]), result, work.canonical_nan);
    if (share == undecided || share > 1) {
      const unsigned slot = atomicAdd(&batch.doubtful_count, 1);
      if (slot < BatchSurvey::capacity) batch.doubtful[slot] = argument;
    } else {
      const unsigned long long rank = same_bits_as<unsigned>(static_cast<float>(share));
      worst = max(worst, rank << 32 | argument);
    }
  }
  atomicAdd(&batch.checksum, checksum);
  atomicMax(&batch.worst, worst);
}

}  // namespace

void (*const fill_survey_arguments)(SurveyArguments) = fill;
void (*const screen_survey_results)(SurveyResults) = screen_batch;

}  // namespace ulpine::measure
