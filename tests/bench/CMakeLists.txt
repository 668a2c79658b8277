find_package(fmt REQUIRED)

add_executable(bench_context open_context.cpp)
target_link_libraries(bench_context PRIVATE bare_gl)

add_executable(bench main.cpp workloads.cpp measure.cpp cliffs.cpp)
target_include_directories(bench PRIVATE ..)
target_link_libraries(bench PRIVATE gpgpu_commands bare_gl)
target_compile_definitions(bench PRIVATE GPGPU_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           GPGPU_PROGRAM="$<TARGET_FILE:gpgpu_program>" GPGPU_BARE_PROGRAM="$<TARGET_FILE:bench_context>")
add_dependencies(bench gpgpu_program bench_context)

add_executable(bench_ours peers/ours.cpp)
target_link_libraries(bench_ours PRIVATE gpgpu::gpgpu fmt::fmt)

foreach(target bench bench_context bench_ours)
  gpgpu_configure(${target})
endforeach()

# It judges no time: only that every operation has a workload, and that each of those runs.
add_test(NAME bench/small COMMAND bench gl33 small --no-command)
set_tests_properties(bench/small PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
