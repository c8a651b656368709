--!strict
-- After a fall: has the body's owner put the Humanoid back in control, and then ends the lease.

local Characters = require("../Runtime/Characters")
local Clock = require("../Model/Maths/Clock")
local Drivers = require("./Drivers")
local Events = require("../Runtime/Events")
local Handover = require("../Model/Sync/Handover")
local Model = require("../Model/Sync/HumanoidRestore")
local Modes = require("../Model/Character/Modes")
local Outbox = require("./Outbox")
local Ownership = require("../Rig/Ownership")
local Packing = require("../Net/Packing")
local Polling = require("./Polling")
local Rig = require("../Rig")
local RootControl = require("../Rig/RootControl")

local HumanoidState, RestoreAction = Enum.HumanoidStateType, Model.RestoreAction

type Record = Characters.Record

local HumanoidRestore = {
	--- Set by the server's entry module. Requests another restore for `model`, in a turn of its own.
	onLateFall = function(_model: Model) end,
	--- Also set there. Sends the queued messages now.
	flushMessages = function() end,
}

-- A driver that has not yet received the end of the reaction can still fall, and its states arrive
-- afterwards. A driver always enters Physics through FallingDown, so a direct change to Physics is
-- the game's own.
local function watchForLateFall(model: Model, humanoid: Humanoid, isFalling: boolean)
	local connection = humanoid.StateChanged:Connect(function(_, state)
		isFalling = isFalling or state == HumanoidState.FallingDown
		if isFalling and (state == HumanoidState.FallingDown or state == HumanoidState.Physics) then
			isFalling = state == HumanoidState.FallingDown
			HumanoidRestore.onLateFall(model)
		end
	end)
	task.delay(Handover.LATE_TICKS * Clock.TICK, function()
		connection:Disconnect()
	end)
end

-- FallingDown ends by itself, and an anchored Humanoid stays in it whatever is requested.
local function isDisabled(humanoid: Humanoid, isPinned: boolean): boolean
	return RootControl.isAsleep(humanoid)
		and not (isPinned and humanoid:GetState() == HumanoidState.FallingDown)
end

--- Schedules a restore by the present owner, whatever was requested before.
function HumanoidRestore.scheduleRestore(record: Record, now: number)
	record.MustWake, Drivers.leaseOf(record, now).Handover.RestoreTick = true, nil
	Characters.rouse(record)
end

--- As a mode starts. `previous` is the mode that has ended.
function HumanoidRestore.followMode(record: Record, previous: Modes.Mode, now: number)
	local lease, humanoid = record.Lease, record.Model:FindFirstChildOfClass("Humanoid")
	if not (lease and humanoid) then
		return
	elseif Modes.traitsOf(record.Character.Mode).IsDown then
		record.FallTick = if Modes.traitsOf(previous).IsDown then record.FallTick else now
		HumanoidRestore.scheduleRestore(record, now)
		return
	end
	local handover, wasStumbling = lease.Handover, previous == Modes.Mode.Stumbling
	local isFallRecent = Modes.traitsOf(previous).IsDown
		and now - record.FallTick < Handover.LATE_TICKS
	if handover.OnClient and (wasStumbling or isFallRecent) then
		watchForLateFall(record.Model, humanoid, humanoid:GetState() == HumanoidState.FallingDown)
	end
	if wasStumbling and handover.WasOnClient and isDisabled(humanoid, handover.Pinned) then
		HumanoidRestore.scheduleRestore(record, now) -- the driver fell on its own verdict
	end
end

--- After `Drivers.readOwner`. Does nothing while the character is down. Returns false if the next
--- call can wait for a poll.
function HumanoidRestore.update(record: Record, lease: Ownership.Lease, now: number): boolean
	if not record.MustWake or Modes.traitsOf(record.Character.Mode).IsDown then
		return false
	end
	local handover, humanoid = lease.Handover, record.Model:FindFirstChildOfClass("Humanoid")
	if not (humanoid and lease.Root) then
		record.MustWake = humanoid ~= nil and not record.Model:IsDescendantOf(workspace)
		return false
	end
	local action = Model.reviewRestore(
		handover,
		isDisabled(humanoid, handover.Pinned),
		not Rig.isDead(humanoid),
		now
	)
	if action == RestoreAction.Request and lease.Owner then
		Outbox.post(record, Packing.RestoreRequested, {}, lease.Owner)
		-- Before any signal, so that it precedes a remote call that a listener makes.
		Events.write(HumanoidRestore.flushMessages)
	elseif action == RestoreAction.Request then
		RootControl.wake(humanoid)
	end
	record.MustWake = action ~= RestoreAction.Finish
	return record.MustWake and action ~= RestoreAction.Poll
end

--- After Reset: restores a Humanoid that died, with or without a reaction.
function HumanoidRestore.restoreRevived(record: Record, now: number)
	local humanoid = record.Model:FindFirstChildOfClass("Humanoid")
	local hasDied = humanoid and (Rig.isDead(humanoid) or humanoid:GetState() == HumanoidState.Dead)
	if hasDied and record.Model:IsDescendantOf(workspace) then
		HumanoidRestore.scheduleRestore(record, now)
		HumanoidRestore.update(record, Drivers.leaseOf(record, now), now)
	end
end

--- On each frame of an idle character that still has a lease.
function HumanoidRestore.finishLease(record: Record, lease: Ownership.Lease, now: number)
	Drivers.readOwner(record, lease, now)
	Drivers.applyAction(record, lease, Handover.releaseAssignment(lease.Handover), now)
	if HumanoidRestore.update(record, lease, now) then
		record.AwakeUntilTick = now + 1
	elseif record.MustWake or (lease.LentTo and lease.Root) then
		Polling.add(record)
	else
		Drivers.endLease(record, lease)
	end
end

return HumanoidRestore
