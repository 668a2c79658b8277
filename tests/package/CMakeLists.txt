# A program outside the project that takes it as a subdirectory, without the codecs.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

set(GPGPU_IO OFF)
add_subdirectory(${GPGPU_SOURCE} gpgpu EXCLUDE_FROM_ALL)

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE gpgpu::gpgpu)
