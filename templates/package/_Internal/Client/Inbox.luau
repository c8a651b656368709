--!strict
-- A client's copy of what the server has decided. Only messages change it: the attribute and the
-- tag also replicate, but in no order against them.

local Players = game:GetService("Players")

local ArrivalPoses = require("./ArrivalPoses")
local Arrivals = require("./Arrivals")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Clock = require("../Model/Maths/Clock")
local Core = require("../Poise/Core")
local Events = require("../Runtime/Events")
local Flinches = require("../Playback/Flinches")
local Handover = require("../Model/Sync/Handover")
local Impacts = require("../Playback/Impacts")
local Lifecycle = require("../Playback/Lifecycle")
local Messages = require("../Model/Character/Messages")
local Mirror = require("../Model/Character/Mirror")
local Modes = require("../Model/Character/Modes")
local Outbox = require("./Outbox")
local Packing = require("../Net/Packing")
local Playback = require("../Model/Character/Playback")
local Poise = require("../Model/Rules/Poise")
local Pool = require("../Poise/Pool")
local Predictions = require("./Predictions")
local Protocol = require("../Net/Protocol")
local Reentrancy = require("../Runtime/Reentrancy")
local Throws = require("../Model/Rules/Throws")
local Time = require("../Runtime/Time")
local Tuning = require("../Tuning")

type Record = Characters.Record

local GRACE_SECONDS = 0.15 -- by which a tag may well arrive before its message
local SOME_STUN_SECONDS = 10 -- a snapshot does not say how long a move's has left

local isInUse = false -- a copy of Teeter that the server never calls leaves every character alone

local function staggerOf(pool: Poise.Pool?): number
	return if pool then pool.State.StaggerRemaining else 0
end

local function secondsUntil(tick: number?): number
	return if tick then (tick - Time.now()) * Clock.TICK else 0
end

local Inbox = {}

--- Gives up on a reaction that this client can no longer show.
function Inbox.drop(record: Record)
	Mirror.forget(record.Character, Time.now())
	record.Driver = nil
	Events.vanish(record)
	Lifecycle.sync(record)
end

local function forget(record: Record)
	Arrivals.miss(secondsUntil(record.Character.ImmuneUntil)) -- it may stream in again
	record.MustWake = false
	Inbox.drop(record)
	record.Kept = false
	if record.Core then
		Core.destroy(record.Core)
	end
	record.Pool, record.Core, record.Character.Pool = nil, nil, nil -- the record may outlast this
end

local function onLeave(record: Record, destination: Characters.Destination)
	if destination ~= "Storage" then
		Reentrancy.turn(record, forget)
	end
end

--- A character's record, made on first use.
function Inbox.recordOf(model: Model): Record
	return Characters.byModel[model] or Characters.add(model, onLeave)
end

--- What lies behind a character's read-only pool. It is full until the server says otherwise.
function Inbox.coreOf(record: Record): Core.Core
	if not record.Core then
		local pool, core =
			Pool.new(Tuning.findPoiseProfile(nil) :: Tuning.PoiseProfile, record.Model.Name)
		core.ReadOnly = true
		record.Pool, record.Core, record.Character.Pool, record.Kept = pool, core, core, true
	end
	return record.Core :: Core.Core
end

--- A tagged character of which we have heard nothing has streamed in during its reaction.
function Inbox.catchUp(instance: Instance)
	local function isUnheardOf(): boolean
		return instance:IsA("Model") and Characters.stateOf(instance) == Modes.State.Idle
	end
	if isUnheardOf() then
		task.delay(GRACE_SECONDS, function()
			if isInUse and isUnheardOf() and instance:HasTag(Events.TAG) then
				Outbox.ask(instance :: Model)
			end
		end)
	end
end

-- A pool that the server has destroyed, or never made, is a full one.
local function loadPool(record: Record, pool: Poise.Pool?, broke: Poise.Result?)
	if pool or record.Core then
		local core = Inbox.coreOf(record)
		local told = pool or Poise.newPool(Tuning.findPoiseProfile(nil) :: Tuning.PoiseProfile)
		Events.write(function()
			Core.load(core, told, broke)
		end)
	end
end

local function follow(record: Record, driver: Player?, pinned: boolean, recovered: boolean)
	if driver ~= record.Driver then
		Mirror.loseDriver(record.Character)
	end
	record.Driver, record.Pinned = driver, pinned
	Events.announce(record, recovered)
	Lifecycle.sync(record)
end

local handlers: Protocol.Handlers = {}

-- Sets the handler of a message. `lasts` says for how long one about an absent character matters.
local function on<T>(kind: Packing.Kind<T>, handle: (Record, T, any) -> (), lasts: ((T) -> number)?)
	handlers[kind] = function(model: Model?, message: T, instance: any)
		isInUse = true
		if model and model:IsDescendantOf(game) then
			Reentrancy.turn(Inbox.recordOf(model), handle :: any, message, instance)
		elseif lasts then
			Arrivals.miss(lasts(message))
		end
	end
end

on(Packing.Entered, function(record, message: Messages.Entered, driver: Player?)
	Mirror.followMode(record.Character, message, Time.now())
	if Characters.isIdle(record) then
		Events.mark(record.Model) -- a tag of our own may have outlived the server's
	end
	follow(record, driver, message.Pinned, message.Recovered)
end)

on(Packing.Handed, function(record, message: Messages.Handed, driver: Player?)
	if Characters.isIdle(record) then
		Outbox.ask(record.Model) -- it streamed in after the reaction began
	else
		follow(record, driver, message.Pinned, false)
	end
end)

on(Packing.Snapshot, function(record, message: Messages.Snapshot, driver: Player?)
	local pool = message.Character.Pool
	Outbox.stopAsking(record.Model)
	record.Character = Mirror.adopt(record.Character, message.Character)
	record.Kept = record.Kept or record.Character.ImmuneUntil ~= nil
	if record.Model:HasTag(Events.TAG) and not Events.isInUse(record.Model) then
		Events.mark(record.Model)
	end
	if not (Characters.isIdle(record) and record.Announced == Modes.State.Idle) then
		follow(record, driver, message.Pinned, true)
	end
	loadPool(record, pool)
end, function(message: Messages.Snapshot)
	local character = message.Character
	return math.max(
		staggerOf(character.Pool),
		secondsUntil(character.ImmuneUntil),
		if character.Path then SOME_STUN_SECONDS else 0
	)
end)

on(Packing.Relayed, function(record, message: Messages.Relayed)
	Mirror.followInput(record.Character, message.Change)
end)

on(Packing.Thrown, function(record, message: Messages.Thrown, thrower: Player?)
	if thrower == Players.LocalPlayer then
		Lifecycle.throw(record, message.Throw)
	end
end)

on(Packing.Redirected, function(record, message: Messages.Redirected, thrower: Player?)
	if thrower == Players.LocalPlayer then
		Lifecycle.throw(record, Throws.replacing(message.Throw))
	end
end)

on(Packing.Paused, function(record, message: Messages.Paused, owner: Player?)
	if not Predictions.isShown() then
		Character.holdStill(record.Character, message.Ticks, Time.now())
		Lifecycle.pause(record, owner == Players.LocalPlayer and not message.Pinned)
	end
end)

on(Packing.Stunned, function(record, message: Messages.Stunned)
	Events.signal(Events.Stunned, record.Model, message.Seconds)
end, function(message: Messages.Stunned)
	return message.Seconds
end)

on(Packing.ImmunityChanged, function(record, message: Messages.ImmunityChanged)
	record.Character.ImmuneUntil, record.Kept = message.UntilTick, true
end, function(message: Messages.ImmunityChanged)
	return secondsUntil(message.UntilTick)
end)

on(Packing.Impacted, function(record, message: Messages.Impacted, other: BasePart?)
	local now, struck = Time.now(), record.Struck or -math.huge
	if Messages.fullTick(message.Tick, now) > struck or now - struck > 2 * Handover.LATE_TICKS then
		Characters.rigOf(record)
		Impacts.announce(record, message, other)
	end
end)

on(Packing.Encountered, function(record, message: Messages.Encountered, thing: Instance?)
	Events.signal(Events.Encountered, record.Model, message.Kind, thing)
end)

on(Packing.HoldsChanged, function(record, message: Messages.HoldsChanged, by: any)
	record.Character.Holds, record.Character.Grips = message.Holds, message.Grips
	record.Character.CrawlSpeed = message.CrawlSpeed
	record.Grip = by and { By = by, Joint = message.Joint }
	if message.Grips > 0 and not by then -- it has yet to replicate, or to stream in
		task.delay(2 * GRACE_SECONDS, Outbox.ask, record.Model)
	end
end)

handlers[Packing.HitNamed] = function(model: Model?, message: Messages.HitNamed, source: Instance?)
	Predictions.expect(model, message.Id, source)
end

on(Packing.Flinched, function(record, message: Messages.Flinched)
	record.Character.Protected = message.Protected
	if not Predictions.isShown() then
		Flinches.show(record, message)
	end
end)

on(Packing.Shielded, function(record, message: Messages.Shielded)
	Playback.shield(Lifecycle.bodyOf(record), message)
end)

on(Packing.PoolBroke, function(record, message: Messages.PoolBroke, source: Instance?)
	local result, tiers = Mirror.resultOf(message), Poise.normaliseTiers(message.Profile.Tiers)
	loadPool(record, Mirror.poolAfter(message), result)
	Events.broke(record.Model, tiers[result.TierIndex + 1], result.Overshoot, source)
end, function(message: Messages.PoolBroke)
	return staggerOf(Mirror.poolAfter(message))
end)

on(Packing.PoolChanged, function(record, message: Messages.PoolChanged)
	loadPool(record, message.Pool)
end, function(message: Messages.PoolChanged)
	return staggerOf(message.Pool)
end)

on(Packing.RestoreRequested, function(record, _: Messages.RestoreRequested, owner: Player?)
	if owner == Players.LocalPlayer then
		record.AwakeUntilTick = Time.now() + 2 * Handover.LATE_TICKS
		Characters.rouse(record)
		Lifecycle.restoreHumanoid(record, Time.now())
		if not record.MustWake then
			Outbox.confirmRestore(record)
		end
	end
end)

on(Packing.PoseEnded, function(record)
	ArrivalPoses.clearPose(record.Model)
end)

on(Packing.Renewed, Lifecycle.renew)

function Inbox.receive(payload: buffer, ...: unknown)
	Reentrancy.together(Protocol.dispatch :: any, handlers, payload, ...)
end

return table.freeze(Inbox)
