#pragma once

namespace affectcore {

enum class Activation { identity, relu, tanh, sigmoid };

}  // namespace affectcore
