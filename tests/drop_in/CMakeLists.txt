ulpine_python_tests(drop_in drop_in_test.py
  GROUPS Choice Refusals Builds BuildsWithCuda12 Attribution OnTheGpu
  ENVIRONMENT ULPINE=$<TARGET_FILE:ulpine>)
