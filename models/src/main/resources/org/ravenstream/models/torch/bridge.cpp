// What RavenStream needs of libtorch, as C functions. BridgeEngine.java declares the same ones.
// All arithmetic is in scripts, so this only loads them, calls them, and carries float32 arrays to and fro.

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <c10/core/impl/VirtualGuardImpl.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>
#include <torch/csrc/jit/serialization/import.h>
#include <torch/version.h>

#include <algorithm>
#include <sstream>

#define RAVEN_COUNTS_MEMORY (TORCH_VERSION_MAJOR > 2 || TORCH_VERSION_MINOR >= 9)
#if RAVEN_COUNTS_MEMORY
#include <c10/core/CachingDeviceAllocator.h>
#endif

using at::Tensor;
using torch::jit::Module;

namespace {

thread_local std::string failure;

// No exception may cross into Java. A failed function returns -1, and leaves its message for raven_failure.
template <typename Work>
int64_t attempt(Work work) noexcept {
  try {
    return work();
  } catch (const c10::Error& error) {
    failure = error.what_without_backtrace();
  } catch (const std::exception& error) {
    failure = error.what();
  }
  return -1;
}

template <typename Value>
int64_t handle_of(Value value) {
  return reinterpret_cast<int64_t>(new Value(std::move(value)));
}

template <typename Value>
Value* at_handle(int64_t handle) {
  return reinterpret_cast<Value*>(handle);
}

}  // namespace

extern "C" {

const char* raven_failure() { return failure.c_str(); }

int64_t raven_has_cuda() { return at::detail::getCUDAHooks().hasCUDART(); }

// libtorch keeps these settings for each thread.
int64_t raven_enter(int threads) {
  return attempt([&] {
    // The first query sizes this thread's pool by the process's setting, which would undo ours later.
    at::get_num_threads();
    at::set_num_threads(threads);
    torch::jit::setGraphExecutorOptimize(false);
    return 0;
  });
}

int64_t raven_use_own_stream(int gpu) {
  return attempt([&] {
    c10::impl::VirtualGuardImpl cuda(c10::kCUDA);
    at::globalContext().lazyInitDevice(c10::kCUDA);
    cuda.exchangeStream(cuda.getStreamFromGlobalPool(c10::Device(c10::kCUDA, gpu)));
    return 0;
  });
}

int64_t raven_allow_tf32(int allowed) {
  return attempt([&] {
    at::globalContext().setAllowTF32CuBLAS(allowed);
    at::globalContext().setAllowTF32CuDNN(allowed);
    return 0;
  });
}

// The most bytes that tensors have held on a GPU since this was last asked, or 0 if this libtorch does not say.
int64_t raven_take_peak_bytes([[maybe_unused]] int gpu) {
  return attempt([&]() -> int64_t {
#if RAVEN_COUNTS_MEMORY
    c10::DeviceAllocator* allocator = c10::getDeviceAllocator(c10::kCUDA);
    int64_t peak = allocator->getDeviceStats(gpu).allocated_bytes[0].peak;
    allocator->resetPeakStats(gpu);
    return peak;
#else
    return 0;
#endif
  });
}

int64_t raven_load(const char* archive, int length) {
  return attempt([&] {
    std::istringstream stream(std::string(archive, length));
    return handle_of(torch::jit::load(stream));
  });
}

int64_t raven_call(int64_t module, const int64_t* arguments, int argument_count, int64_t* results, int result_count) {
  return attempt([&] {
    c10::List<Tensor> given;
    given.reserve(argument_count);
    for (int i = 0; i < argument_count; i++) {
      given.push_back(*at_handle<Tensor>(arguments[i]));
    }
    std::vector<Tensor> returned = at_handle<Module>(module)->forward({given}).toTensorVector();
    TORCH_CHECK(static_cast<int>(returned.size()) == result_count, "the script has ", returned.size(), " results");
    std::transform(returned.begin(), returned.end(), results, handle_of<Tensor>);
    return 0;
  });
}

void raven_free_module(int64_t module) { delete at_handle<Module>(module); }

int64_t raven_tensor(const float* values, const int64_t* shape, int rank) {
  return attempt([&] {
    Tensor tensor = at::empty(at::IntArrayRef(shape, rank), at::kFloat);
    std::copy_n(values, tensor.numel(), tensor.data_ptr<float>());
    return handle_of(tensor);
  });
}

int64_t raven_require_gradient(int64_t tensor) {
  return attempt([&] {
    at_handle<Tensor>(tensor)->set_requires_grad(true);
    return 0;
  });
}

int64_t raven_rank(int64_t tensor) { return at_handle<Tensor>(tensor)->dim(); }

int64_t raven_size(int64_t tensor, int axis) { return at_handle<Tensor>(tensor)->size(axis); }

int64_t raven_read(int64_t tensor, float* values) {
  return attempt([&] {
    Tensor dense = at_handle<Tensor>(tensor)->detach().contiguous();
    TORCH_CHECK(dense.is_cpu(), "only a script copies from a device");
    std::copy_n(dense.data_ptr<float>(), dense.numel(), values);
    return 0;
  });
}

void raven_free_tensor(int64_t tensor) { delete at_handle<Tensor>(tensor); }

}  // extern "C"
