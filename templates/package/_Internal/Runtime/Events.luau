--!strict
-- The attribute, the tag and the signals by which a game hears of reactions.
--
-- A listener may call back into Teeter, so nothing is told while a change is half made: it waits
-- here until `deliver`. Signals then fire in the order in which things happened.

local RunService = game:GetService("RunService")

local Authority = require("../Rig/Authority")
local Characters = require("./Characters")
local Modes = require("../Model/Character/Modes")
local Obstacles = require("../Model/Rules/Obstacles")
local Poise = require("../Model/Rules/Poise")
local Signal = require("../Signal")
local Tuning = require("../Tuning")

local State = Modes.State

local ATTRIBUTE = "StaggerState"
local TAG = "Staggering"
local IN_USE = "TeeterUndo" -- the attribute of a character whose rig the server has changed

type Queue = { First: number, Last: number, Jobs: { [number]: () -> () } }

local writes: Queue = { First = 1, Last = 0, Jobs = {} }
local signals: Queue = { First = 1, Last = 0, Jobs = {} }
local signalling = false

local Events = {
	ATTRIBUTE = ATTRIBUTE,
	TAG = TAG,
	IN_USE = IN_USE,
	StateChanged = Signal.new() :: Signal.Signal<Model, number, number>,
	Fell = Signal.new() :: Signal.Signal<Model>,
	Recovered = Signal.new() :: Signal.Signal<Model>,
	PoiseBroken = Signal.new() :: Signal.Signal<Model, string, number, Instance?>,
	Stunned = Signal.new() :: Signal.Signal<Model, number>,
	Stepped = Signal.new() :: Signal.Signal<Model, BasePart>,
	Encountered = Signal.new() :: Signal.Signal<Model, Obstacles.EncounterKind, Instance?>,
	Impacted = Signal.new() :: Signal.Signal<Model, BasePart, number, BasePart?, Vector3>,
}

local function push(queue: Queue, job: () -> ())
	queue.Last += 1
	queue.Jobs[queue.Last] = job
end

local function runNext(queue: Queue): boolean
	local job = queue.Jobs[queue.First]
	if not job then
		return false
	end
	queue.Jobs[queue.First] = nil
	queue.First += 1
	local ok, problem = pcall(job :: any)
	if not ok then
		task.spawn(error, problem, 0) -- and the rest are still told
	end
	return true
end

--- Returns whether any copy of Teeter on the server has `model` in a reaction.
function Events.isInUse(model: Model): boolean
	local mark = model:GetAttribute(IN_USE)
	return type(mark) == "number" and mark > 0
end

--- Queues a write that game code can see, to be made before any signal.
function Events.write(job: () -> ())
	push(writes, job)
end

--- Queues a signal.
function Events.signal<T...>(signal: Signal.Signal<T...>, ...: T...)
	local arguments = (table.pack :: any)(...)
	push(signals, function()
		(Signal.fire :: any)(signal, table.unpack(arguments, 1, arguments.n))
	end)
end

--- Queues the writing of a character's attribute and tag, from whatever its state is by then.
--- Under server authority a client waits for the server's, since its own would be rolled back.
function Events.mark(model: Model)
	if Authority.isServer() and not RunService:IsServer() then
		return
	end
	Events.write(function()
		local state = Characters.stateOf(model)
		model:SetAttribute(ATTRIBUTE, if state == State.Idle then nil else state)
		-- Asked again: a listener to the attribute may have changed it.
		if Characters.stateOf(model) == State.Idle then
			model:RemoveTag(TAG)
		else
			model:AddTag(TAG)
		end
	end)
end

--- Queues the news of a character's state. One who has died or left has not `recovered`.
function Events.announce(record: Characters.Record, recovered: boolean)
	local model, old, new = record.Model, record.Announced, Characters.stateOf(record.Model)
	if new == old then
		return
	end
	record.Announced = new
	Events.mark(model)
	Events.signal(Events.StateChanged, model, new, old)
	if new == State.Ragdoll then
		Events.signal(Events.Fell, model)
	elseif new == State.Idle and recovered then
		Events.signal(Events.Recovered, model)
	end
end

--- Queues the news of a poise break.
function Events.broke(model: Model, tier: Tuning.Tier, overshoot: number, source: Instance?)
	Events.signal(Events.PoiseBroken, model, tier.Name, overshoot, source)
	if Poise.responseOf(tier) == "Flinch" then
		Events.signal(Events.Stunned, model, tier.StaggerSeconds)
	end
end

--- Client: queues the news that a character has gone from view. Its tag stays, and shows when it
--- streams back in that there may be a reaction to catch up with.
function Events.vanish(record: Characters.Record)
	if record.Announced ~= State.Idle then
		Events.signal(Events.StateChanged, record.Model, State.Idle, record.Announced)
		record.Announced = State.Idle
	end
end

--- Tells everything that is waiting. Called from a listener, it leaves signals to the outer call.
function Events.deliver()
	local outermost = not signalling
	signalling = true
	repeat
		local ran = runNext(writes) or (outermost and runNext(signals))
	until not ran
	signalling = not outermost
end

return table.freeze(Events)
