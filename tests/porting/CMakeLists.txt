ulpine_python_tests(porting porting_test.py GROUPS ByHand UnderClang
                    ENVIRONMENT ULPINE_TOOLKIT=${cuda_root})
