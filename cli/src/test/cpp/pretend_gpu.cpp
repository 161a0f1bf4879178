// A GPU for tests, built as libcuda.so.1 against a PyTorch for the CPU. Loading it gives libtorch a device cuda:0, whose
// tensors lie in host memory and whose operators are the CPU's. libtorch's own dispatcher and autograd see real CUDA
// tensors, and an operator refuses operands on two devices, as CUDA's does. It shows nothing of CUDA's kernels or speed.
//
// PRETEND_GPU_FAULT makes it go wrong: driver, old-card, inexact, small, or a file whose appearance ruins the device.

#include <ATen/Context.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/library.h>

#include <atomic>
#include <cstring>
#include <set>

using at::Tensor;
using c10::Device;
using c10::DispatchKey;
using c10::IValue;
using c10::Storage;
using c10::Stream;

namespace {

const Device GPU(c10::kCUDA, 0);
const std::string FAULT = getenv("PRETEND_GPU_FAULT") ? getenv("PRETEND_GPU_FAULT") : "";
const int64_t CAPACITY = FAULT == "small" ? 40'000'000 : INT64_MAX;

// CUDA lets these take a number from the host as a tensor of no dimensions.
const std::set<std::string> TAKE_HOST_SCALARS = {
    "aten::add", "aten::add_", "aten::sub", "aten::sub_", "aten::mul", "aten::mul_", "aten::div", "aten::div_",
    "aten::fill_"};

std::atomic<int64_t> held, peak, waits;
std::atomic<bool> ruined;

Storage storage_over(c10::DataPtr data, size_t bytes, c10::Allocator* allocator) {
  return Storage(Storage::use_byte_size_t(), bytes, std::move(data), allocator, allocator != nullptr);
}

Storage onto_gpu(const Storage& host) {
  int64_t bytes = host.nbytes();
  TORCH_CHECK(held + bytes <= CAPACITY, "CUDA out of memory. Tried to allocate ", bytes, " bytes");
  peak = std::max<int64_t>(peak, held += bytes);
  auto release = [](void* owner) {
    held -= static_cast<Storage*>(owner)->nbytes();
    delete static_cast<Storage*>(owner);
  };
  return storage_over({host.mutable_data(), new Storage(host), release, GPU}, bytes, nullptr);
}

// A tensor laid out like another, over some storage.
Tensor over(Storage storage, const Tensor& like) {
  DispatchKey key = storage.device().is_cuda() ? DispatchKey::CUDA : DispatchKey::CPU;
  Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(std::move(storage), c10::DispatchKeySet(key), like.dtype());
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(like.sizes(), like.strides(), like.storage_offset());
  return tensor;
}

IValue map_tensors(const IValue& value, const std::function<Tensor(const Tensor&)>& convert) {
  if (value.isTensor() && value.toTensor().defined()) {
    return convert(value.toTensor());
  }
  if (!value.isList()) {
    return value;
  }
  c10::impl::GenericList list(value.toList().elementType());
  for (const IValue& element : value.toListRef()) {
    list.push_back(map_tensors(element, convert));
  }
  return list;
}

void check_health(const std::string& name) {
  if (FAULT.starts_with("/") && std::remove(FAULT.c_str()) == 0) {
    ruined = true;
  }
  TORCH_CHECK(!ruined, "CUDA error: an illegal memory access was encountered\n",
              "CUDA kernel errors might be asynchronously reported at some other API call.\n",
              "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.\n");
  TORCH_CHECK(FAULT != "old-card" || name != "aten::add",
              "CUDA error: no kernel image is available for execution on the device");
}

// Runs an operator's CPU kernel on the same memory.
void run_on_host(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const std::string& name = op.schema().name();
  check_health(name);
  std::vector<std::pair<Tensor, Tensor>> twins;
  auto first = stack->end() - op.schema().arguments().size();
  bool copies = name == "aten::copy_";
  bool reads_back = copies ? first->toTensor().is_cpu()
                           : op.hasTag(at::Tag::dynamic_output_shape) || op.hasTag(at::Tag::data_dependent_output);
  waits += reads_back || (copies && first[1].toTensor().is_cpu() && !first[2].toBool());
  for (auto argument = first; argument != stack->end(); argument++) {
    bool is_written = op.schema().arguments()[argument - first].alias_info() != nullptr;
    *argument = argument->isDevice() ? IValue(Device(c10::kCPU)) : map_tensors(*argument, [&](const Tensor& tensor) {
      if (tensor.is_cpu()) {
        bool is_number = tensor.unsafeGetTensorImpl()->is_wrapped_number();
        TORCH_CHECK(copies || is_number || (tensor.dim() == 0 && !is_written && TAKE_HOST_SCALARS.count(name)),
                    "Expected all tensors to be on the same device, but ", name, " got cuda:0 and cpu");
        return twins.emplace_back(tensor, tensor).second;
      }
      const Storage& there = tensor.storage();
      Storage here = storage_over({there.mutable_data(), c10::kCPU}, there.nbytes(), c10::GetCPUAllocator());
      return twins.emplace_back(tensor, over(here, tensor)).second;
    });
  }

  at::AutoDispatchBelowADInplaceOrView already_recorded;
  op.redispatchBoxed(c10::DispatchKeySet(DispatchKey::CPU), stack);

  for (auto result = stack->end() - op.schema().returns().size(); result != stack->end(); result++) {
    *result = map_tensors(*result, [&](const Tensor& tensor) {
      if (FAULT == "inexact" && (name == "aten::mm" || name == "aten::addmm") && tensor.numel() > 1) {
        tensor.mul_(-1);
      }
      for (auto& [given, twin] : twins) {
        if (tensor.is_same(twin)) {
          // The operator may have resized it.
          if (tensor.storage().data() != given.storage().data()) {
            given.unsafeGetTensorImpl()->set_storage_keep_dtype(onto_gpu(tensor.storage()));
          }
          if (tensor.sizes() != given.sizes() || tensor.strides() != given.strides()) {
            given.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides());
          }
          return given;
        }
        if (tensor.is_alias_of(twin)) {
          return over(given.storage(), tensor);
        }
      }
      return over(onto_gpu(tensor.storage()), tensor);
    });
  }
}

struct Guard : c10::impl::NoOpDeviceGuardImpl<c10::kCUDA> {
  static inline thread_local Stream current{Stream::DEFAULT, GPU};

  Device exchangeDevice(Device) const override { return GPU; }
  Device getDevice() const override { return GPU; }
  Stream getStream(Device) const noexcept override { return current; }
  Stream getStreamFromGlobalPool(Device, bool) const override { return Stream(Stream::UNSAFE, GPU, 1); }
  Stream exchangeStream(Stream next) const noexcept override { return std::exchange(current, next); }
  void record(void**, const Stream&, c10::DeviceIndex, c10::EventFlag) const override {}
  void block(void*, const Stream&) const override {}
};

struct Counter : c10::DeviceAllocator {
  c10::DataPtr allocate(size_t) override { TORCH_CHECK(false, "the pretend GPU allocates on the host"); }
  void copy_data(void* to, const void* from, size_t bytes) const override { std::memcpy(to, from, bytes); }
  bool initialized() override { return true; }
  void emptyCache(c10::MempoolId_t) override {}
  void recordStream(const c10::DataPtr&, Stream) override {}
  void resetAccumulatedStats(c10::DeviceIndex) override {}
  void resetPeakStats(c10::DeviceIndex) override { peak = held.load(); }
  c10::CachingDeviceAllocator::DeviceStats getDeviceStats(c10::DeviceIndex) override {
    c10::CachingDeviceAllocator::DeviceStats stats;
    stats.allocated_bytes[0].peak = peak;
    return stats;
  }
};

[[maybe_unused]] const bool INSTALLED = [] {
  c10::impl::DeviceGuardImplRegistrar guard(c10::kCUDA, new Guard());
  c10::SetAllocator(c10::kCUDA, new Counter());
  auto* kernels = new torch::Library(torch::Library::IMPL, "aten", DispatchKey::CUDA, __FILE__, __LINE__);
  for (const c10::OperatorName& op : c10::Dispatcher::singleton().getAllOpNames()) {
    bool has_kernel = c10::Dispatcher::singleton().findOp(op)->hasKernelForDispatchKey(DispatchKey::CPU);
    bool only_for_cpu = op.name.find("mkldnn") != std::string::npos || op.name.ends_with("_cpu");
    if (op.name.starts_with("aten::") && ((has_kernel && !only_for_cpu) || op.name == "aten::copy_")) {
      kernels->impl(c10::toString(op).c_str(), torch::CppFunction::makeFromBoxedFunction<run_on_host>());
    }
  }
  return true;
}();

}  // namespace

namespace at {

struct CUDAHooks : CUDAHooksInterface {
  explicit CUDAHooks(CUDAHooksArgs) {}
  void init() const override {}
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasCUDA() const override { return true; }
  bool hasCUDART() const override { return true; }
  bool hasPrimaryContext(DeviceIndex) const override { return true; }
  int getNumGPUs() const override { return 1; }
  Allocator* getPinnedMemoryAllocator() const override { return c10::GetCPUAllocator(); }
};

REGISTER_CUDA_HOOKS(CUDAHooks);

}  // namespace at

extern "C" {

// How often the host would have waited for the device.
int pretend_waits() { return waits; }

int pretend_allows_tf32_in_cudnn() { return at::globalContext().allowTF32CuDNN(); }

int pretend_stream() { return Guard::current.id(); }

int cuInit(int) { return FAULT == "driver" ? 803 : 0; }

int cuDeviceGetCount(int* count) { return *count = 1, 0; }

int cuDeviceGet(int* device, int index) { return *device = index, 0; }

int cuDeviceGetName(char* name, int length, int) {
  return std::strncpy(name, FAULT == "old-card" ? "Pretend V100" : "Pretend H100", length), 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int) {
  return *value = attribute == 76 ? 0 : FAULT == "old-card" ? 7 : 9, 0;
}

int cuGetErrorString(int, const char** text) {
  return *text = "system has unsupported display driver / cuda driver combination", 0;
}

}  // extern "C"
