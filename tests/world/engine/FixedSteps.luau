-- RunService:BindToAnimation and BindToSimulation, and the 60 Hz clock that calls their callbacks.

local Classes = require("./Classes")
local Datatypes = require("./Datatypes")
local Scheduler = require("./Scheduler")
local Signal = require("./Signal")

local FixedSteps = {}

local STEP_RATE = 60 -- Hz
local MAX_STEPS_PER_FRAME = 6
local DEFAULT_PRIORITY = 2000

FixedSteps.STEP_DURATION = 1 / STEP_RATE

-- Whether Animators and physics run in the fixed steps, as with Workspace.UseFixedSimulation.
function FixedSteps.isFixedSimulation(peer)
	local options = peer.world.options
	return options.fixedSimulation or options.authority == "Server"
end

-- Seconds of the fixed steps that `peer` has run.
function FixedSteps.getTime(peer)
	return (peer.fixedStep or 0) / STEP_RATE
end

-- Adds `deltaTime` seconds to the clock of `peer`. Returns the first and last step that are due.
function FixedSteps.advanceClock(peer, deltaTime)
	local previousStep = peer.fixedStep or 0
	peer.fixedTime = (peer.fixedTime or 0) + deltaTime
	peer.fixedStep = math.floor(peer.fixedTime * STEP_RATE + 1e-6)
	return math.max(previousStep, peer.fixedStep - MAX_STEPS_PER_FRAME) + 1, peer.fixedStep
end

-- Calls the callbacks of `phase`, a method's name, that are due in `step`, lowest priority first.
function FixedSteps.callBindings(peer, phase, step)
	local bindings = peer.bindings[phase]
	for _, binding in if bindings then table.clone(bindings) else {} do
		if not binding.connection.Connected then
			table.remove(bindings, table.find(bindings, binding))
		elseif step % binding.interval == 0 then
			peer.isInBinding = true
			Scheduler.spawn(peer, binding.connection.handler, binding.interval / STEP_RATE)
			peer.isInBinding = false
		end
	end
	Scheduler.flush(peer)
end

local function newBindMethod(phase)
	return function(service, callback, frequency, priority)
		local peer = service.peer
		frequency = frequency or Datatypes.Enum.StepFrequency.Hz60
		local rate =
			string.sub(Classes.coerce("frequency", "Enum.StepFrequency", frequency).Name, 3)
		local binding = {
			connection = Signal.new(peer):Connect(callback),
			interval = STEP_RATE / tonumber(rate),
			priority = math.round(priority or DEFAULT_PRIORITY),
		}
		local bindings = peer.bindings[phase] or {}
		local index = #bindings + 1
		while index > 1 and bindings[index - 1].priority > binding.priority do
			index -= 1
		end
		table.insert(bindings, index, binding)
		peer.bindings[phase] = bindings
		return binding.connection
	end
end

Classes.define("RunService", {
	methods = {
		BindToAnimation = newBindMethod("BindToAnimation"),
		BindToSimulation = newBindMethod("BindToSimulation"),
	},
})

return FixedSteps
