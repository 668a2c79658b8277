# One libFuzzer target for each parser that is written here. `./dev fuzz` builds and runs them.
foreach(parser npy table matrix_market cube netpbm expression)
  add_executable(fuzz_${parser} parsers.cpp)
  gpgpu_configure(fuzz_${parser})
  target_compile_definitions(fuzz_${parser} PRIVATE GPGPU_PARSER="${parser}")
  target_link_libraries(fuzz_${parser} PRIVATE gpgpu_commands)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
