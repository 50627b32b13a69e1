#pragma once

#include "measure/screen.hpp"

namespace ulpine::measure {

/// Fills in, for consecutive floats, the arguments of a float call and of a double one.
struct SurveyArguments {
  unsigned first;
  catalogue::Bits* narrow;
  catalogue::Bits* wide;
};

/// Screens their results, with one block of threads for each batch.
struct SurveyResults {
  unsigned first;
  unsigned outputs;
  catalogue::Bound bound;
  unsigned canonical_nan;
  const catalogue::Bits* results;
  const catalogue::Bits* estimates;
  BatchSurvey* batches;  ///< Cleared beforehand.
};

extern void (*const fill_survey_arguments)(SurveyArguments);
extern void (*const screen_survey_results)(SurveyResults);

}  // namespace ulpine::measure
