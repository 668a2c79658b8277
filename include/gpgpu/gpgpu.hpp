#pragma once

/// Everything in the target `gpgpu::gpgpu`. Files are in <gpgpu/io.hpp>.

#include <gpgpu/array.hpp>
#include <gpgpu/context.hpp>
#include <gpgpu/elementwise.hpp>
#include <gpgpu/error.hpp>
#include <gpgpu/fourier.hpp>
#include <gpgpu/host.hpp>
#include <gpgpu/image.hpp>
#include <gpgpu/job.hpp>
#include <gpgpu/kernel.hpp>
#include <gpgpu/linalg.hpp>
#include <gpgpu/ordering.hpp>
#include <gpgpu/rearrange.hpp>
#include <gpgpu/reduce.hpp>
#include <gpgpu/sparse.hpp>
