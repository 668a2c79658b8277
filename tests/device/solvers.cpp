#include "support/device.hpp"

using namespace test;
using gpgpu::Sparse;

namespace {

/// Springs in a row, which is symmetric and positive definite.
Sparse chain(Count length) {
  std::vector<Sparse::Entry> entries;
  for (Count at = 0; at < length; ++at) {
    entries.push_back({at, at, 2.5});
    if (at > 0) {
      entries.insert(entries.end(), {{at, at - 1, -1}, {at - 1, at, -1}});
    }
  }
  return {gpu(), length, length, entries};
}

} // namespace

TEST_CASE("a sparse product, with one row as long as all the others together") {
  constexpr Count size = 700;
  std::vector<Sparse::Entry> entries{{5, 1, 2}, {5, 1, 3}};
  for (Count at = 0; at < size; ++at) {
    entries.insert(entries.end(), {{3, at, 1}, {at / 2 + 10, at, -1}});
  }
  const Sparse a(gpu(), size, size, entries);
  const Host x = Host::random({size, 2});
  Host product = Host::made(x.shape, [](Indices) { return 0; });
  for (const Sparse::Entry &entry : entries) {
    for (const Count column : {0, 1}) {
      product.values[2 * entry.row + column] += entry.value * x.at({entry.column, column});
    }
  }
  CHECK(error(matmul(a, x.on(gpu())), product) < 1e-6);
  CHECK(
      error(matmul(a, slice(x.on(gpu()), {gpgpu::Slice{}, 1})), Host::made({size}, [&](Indices at) {
              return product.at({at[0], 1});
            })) < 1e-6);
  CHECK_REFUSED("(700, 700) and (3,)", matmul(a, vector_of({1, 2, 3})));
}

TEST_CASE("a sparse matrix never becomes dense") {
  constexpr Count size = 20000;
  const Count before = gpu().counters().bytes_uploaded;
  const Sparse a(gpu(), size, size, {{size - 1, 0, 3}});
  CHECK(sum(matmul(a, gpu().full({size}, 2))).item() == 6);
  CHECK(gpu().counters().bytes_uploaded - before < 20 * size);
}

TEST_CASE("compressed rows are checked") {
  const std::vector columns{1, 0, 2};
  CHECK(Sparse::from_csr(gpu(), 3, std::vector{0, 1, 3}, columns, Floats{7, 8, 9})
            .to_dense()
            .to_vector() == Floats{0, 7, 0, 8, 0, 9});
  CHECK_REFUSED("outside 2 x 2",
                Sparse::from_csr(gpu(), 2, std::vector{0, 1, 3}, columns, Floats{7, 8, 9}));
}

TEST_CASE("solve, inv and det pivot") {
  Host a = Host::random({19, 19});
  a.values[0] = 0;
  const Host x = Host::random({19});
  CHECK(error(solve(a.on(gpu()), matmul(a.on(gpu()), x.on(gpu()))), x) < 2e-5);
  const Array small = gpu().array({2, 2}, {0, 2, 4, 1});
  CHECK(inv(small).to_vector() == Floats{-0.125, 0.25, 0.5, 0});
  CHECK(det(small).item() == -8);
}

TEST_CASE("a matrix that cannot be solved is refused with the reason") {
  const Array singular = gpu().array({2, 2}, {1, 2, 2, 4});
  const Array b = vector_of({1, 2});
  CHECK(det(singular).item() == 0);
  CHECK_REFUSED("singular", solve(singular, b));
  CHECK_REFUSED("singular",
                inv(gpu().array({3, 3}, {0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F, 0.8F, 0.9F})));
  CHECK_REFUSED("column 1 is a combination", lstsq(singular, b));
  CHECK_REFUSED("not positive definite", cg(gpu().array({2, 2}, {1, 3, 3, 1}), b));
  CHECK_REFUSED("not symmetric", cg(gpu().array({2, 2}, {2, 1, 0, 2}), b));
  CHECK_REFUSED("(2, 2) and (3,)", solve(singular, vector_of({1, 2, 3})));
}

TEST_CASE("least squares fit a line") {
  const Array a = gpu().array({4, 2}, {1, 1000, 1, 1001, 1, 1002, 1, 1003});
  CHECK(error(lstsq(a, vector_of({1, 3, 2, 6})), {{2}, {-1399.1, 1.4}}) < 1e-3);
}

TEST_CASE("conjugate gradients converge, or say that they did not") {
  const Sparse a = chain(300);
  const Host x = Host::random({300});
  const Array b = matmul(a, x.on(gpu()));
  CHECK(error(cg(a, b), x) < 2e-5);
  CHECK_REFUSED("no convergence in 2 iterations", cg(a, b, {.iterations = 2}));
}

TEST_CASE("a loop on a grid compiles once and reuses its textures") {
  const Shape shape = GENERATE(Shape{20, 24}, Shape{5, 6, 7});
  Array u = Host::random(shape, 0, 1).on(gpu());
  const float total = sum(u).item();
  const auto run = [&](int steps) {
    for (int step = 0; step < steps; ++step) {
      u = 0.5F * u + 0.25F * (roll(u, 1, 0) + roll(u, -1, -1));
    }
    u.eval();
    return gpu().counters();
  };
  const gpgpu::Counters warm = run(40);
  const gpgpu::Counters later = run(200);
  CHECK(later.compiles == warm.compiles);
  CHECK(later.live_textures <= warm.live_textures + 2);
  CHECK(sum(u).item() == Approx(total).epsilon(1e-5));
}

TEST_CASE("solvers stay right where rows differ widely in scale") {
  const Array penalised = gpu().array({3, 3}, {1e14F, -1, 0, -1, 2, -1, 0, -1, 1e14F});
  CHECK(error(cg(penalised, vector_of({1e14F, 0, 2e14F})), {{3}, {1, 1.5, 2}}) < 1e-5);
  CHECK(det(gpu().array({2, 2}, {1e30F, 1e30F, 1e-10F, 3e-10F})).item() == Approx(2e20));
  const Array steep = gpu().array({2, 2}, {1e-30F, 0, 0, 1});
  CHECK_REFUSED("beyond the range", cg(steep, vector_of({1e24F, 1})));
  CHECK_REFUSED("beyond the range", solve(steep, vector_of({1e30F, 1})));
}

TEST_CASE("least squares notice columns that depend on each other only within rounding") {
  const Array years = Host::random({30}).on(gpu());
  CHECK_REFUSED("as far as float32 can tell",
                lstsq(gpgpu::stack({gpu().full({30}, 1), years + 2000, years}, 1), years * years));
}

TEST_CASE("solve survives the growth of pivots") {
  const Host a = Host::made({19, 19}, [](Indices at) {
    return at[0] == at[1] || at[1] == 18 ? 1 : -static_cast<int>(at[1] < at[0]);
  });
  const Host x = Host::random({19});
  CHECK(error(solve(a.on(gpu()), matmul(a.on(gpu()), x.on(gpu()))), x) < 1e-5);
}
