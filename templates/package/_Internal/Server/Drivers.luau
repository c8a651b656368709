--!strict
-- Follows who owns each body, and changes that when the model's handover rules say so.

local Players = game:GetService("Players")

local Authority = require("../Rig/Authority")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local ExternalJoints = require("../Rig/ExternalJoints")
local Handover = require("../Model/Sync/Handover")
local Joints = require("../Rig/Joints")
local Lifecycle = require("../Playback/Lifecycle")
local Modes = require("../Model/Character/Modes")
local Outbox = require("./Outbox")
local Ownership = require("../Rig/Ownership")
local Rig = require("../Rig")
local Rulebook = require("../Tuning/Rulebook")
local Throws = require("../Model/Rules/Throws")

local OwnershipAction = Handover.OwnershipAction

type Record = Characters.Record
type Lease = Ownership.Lease

local SCAN_INTERVAL_TICKS = 12 -- between two scans for external joints

local loads: { [Player]: number? } = {} -- NPCs driven
local stalledAt: { [Player]: number? } = {}

local function addLentParts(lease: Lease, model: Model)
	for _, descendant in model:GetDescendants() do
		if descendant:IsA("BasePart") then
			lease.LentParts[descendant] = true
		end
	end
end

-- Ends any loan of the body, and records one to `player`.
local function setBorrower(record: Record, lease: Lease, player: Player?)
	local previous = lease.LentTo
	if previous == player then
		return
	elseif previous then
		local load = (loads[previous] or 1) - 1
		loads[previous] = if load > 0 then load else nil
		Ownership.endLoan(lease.LentParts, previous)
		table.clear(lease.LentParts)
	end
	if player then
		loads[player] = (loads[player] or 0) + 1
		addLentParts(lease, record.Model)
	end
	lease.LentTo, lease.Handover.IsLent = player, player ~= nil
end

local function findNearestDriver(root: BasePart, now: number): Player?
	local settings = Rulebook.current.Settings
	local nearest: Player?, least = nil, settings.DriverRange
	for _, player in Players:GetPlayers() do
		local character = player.Character
		local available = Outbox.isListening(player)
			and Handover.canDrive(loads[player] or 0, settings.MaxPerDriver, stalledAt[player], now)
		if character and available then
			local distance = (character:GetPivot().Position - root.Position).Magnitude
			if distance <= least then
				nearest, least = player, distance
			end
		end
	end
	return nearest
end

-- A weld changes the assembly's mass, unless the other part is Massless or it is on a loose limb.
local function scanWelds(record: Record, lease: Lease, root: BasePart, now: number)
	local mass = root.AssemblyMass
	if mass ~= lease.ScannedMass or now >= lease.NextScanTick then
		lease.ScannedMass, lease.NextScanTick = mass, now + SCAN_INTERVAL_TICKS
		lease.IsWelded = ExternalJoints.isWelded(record.Model, root, record.Rig)
		-- A weld can move the loan to the root of the joined assembly. On a player's character it
		-- must end with the loan; on a vehicle, the same owner may be the game's own choice.
		local assemblyRoot = if lease.IsWelded and lease.LentTo then root.AssemblyRootPart else nil
		local model = assemblyRoot and assemblyRoot:FindFirstAncestorOfClass("Model")
		if model and Players:GetPlayerFromCharacter(model) then
			addLentParts(lease, model)
		end
	end
end

local Drivers = {}

--- Reads the present owner into `lease`. Any owner that the game has set replaces a loan.
function Drivers.readOwner(record: Record, lease: Lease, now: number)
	local handover, root = lease.Handover, Ownership.findRoot(record.Model)
	local owner: Player?, isAutomatic, isPinned = nil, false, true
	lease.IsOwnerSet = false
	if root then
		scanWelds(record, lease, root, now)
		owner, isAutomatic, isPinned = Ownership.read(root)
		lease.IsOwnerSet = not (isAutomatic or isPinned or Authority.isServer())
		if isPinned and lease.LentTo and not (record.Rig and Joints.anyLoose(record.Rig)) then
			setBorrower(record, lease, nil) -- anchoring a lone assembly discards its set owner
		end
		isPinned = isPinned or lease.IsWelded
	end
	local isReplaced = if lease.IsOwnerSet then owner ~= lease.LentTo else not isPinned
	if lease.LentTo and isReplaced then
		setBorrower(record, lease, nil)
	end
	lease.IsNpc = not Players:GetPlayerFromCharacter(record.Model)
	local isAttached = isPinned or now < lease.LinkedUntilTick
	local isAssignable = Handover.mayAssign(handover, lease.IsNpc, isAutomatic, isAttached)
	Handover.setAssignable(handover, isAssignable, isPinned)
	local isReachable = owner == nil or Outbox.isListening(owner)
	if owner ~= lease.Owner or isReachable ~= handover.IsReachable then
		Handover.changeOwner(handover, owner ~= nil, now)
	end
	lease.Root, lease.Owner, handover.IsReachable = root, owner, isReachable
end

-- Ends any loan. Then `player` gets the body, or else the server does if `isTaken`.
local function assignOwner(
	record: Record,
	lease: Lease,
	player: Player?,
	isTaken: boolean,
	now: number
)
	local root = lease.Root
	if not (root and (player or lease.Owner)) then
		return
	end
	if ExternalJoints.isWelded(record.Model, root, record.Rig) then
		lease.NextScanTick = now
	elseif ExternalJoints.isLinked(record.Model) then
		lease.LinkedUntilTick = now + Handover.LATE_TICKS
	else
		setBorrower(record, lease, player)
		if player then
			root:SetNetworkOwner(player)
		elseif isTaken then
			Ownership.take(root)
		end
	end
	Drivers.readOwner(record, lease, now)
end

--- Carries out a TAKE or an END_LOAN.
function Drivers.applyAction(
	record: Record,
	lease: Lease,
	action: Handover.OwnershipAction,
	now: number
)
	if action ~= OwnershipAction.Keep then
		assignOwner(record, lease, nil, action ~= OwnershipAction.EndLoan, now)
	end
end

--- The character's lease, which starts now if it has none.
function Drivers.leaseOf(record: Record, now: number): Lease
	if record.Lease then
		return record.Lease
	end
	local lease: Lease = {
		Handover = Handover.newHandover(),
		IsNpc = false,
		IsOwnerSet = false,
		AreLimbsSet = false,
		LentParts = {},
		IsWelded = false,
		NextScanTick = now,
		LinkedUntilTick = now,
	}
	local borrowerId = record.BorrowerId
	record.Lease, record.BorrowerId = lease, nil
	setBorrower(record, lease, if borrowerId then Players:GetPlayerByUserId(borrowerId) else nil)
	Drivers.readOwner(record, lease, now)
	Handover.beginReaction(lease.Handover, now)
	Characters.rouse(record)
	return lease
end

-- A limb that comes loose is a new assembly, which the engine may give to a nearby player.
local function assignLimbs(record: Record, lease: Lease, rig: Rig.Rig, rearranged: boolean)
	if rearranged then
		local isShared = lease.Handover.Pinned and lease.LentTo ~= nil
		lease.AreLimbsSet = lease.IsOwnerSet
			and Joints.anyLoose(rig)
			and not (isShared or ExternalJoints.isLinked(record.Model))
		if lease.AreLimbsSet then
			rig.Root:SetNetworkOwner(lease.Owner) -- repeats the present choice
		end
	end
	local isKeptOnServer = lease.Handover.IsAssigned or lease.Handover.Pinned or lease.IsOwnerSet
	local isSet = lease.AreLimbsSet and lease.IsOwnerSet
	if lease.IsNpc and isKeptOnServer and not (lease.Owner or isSet) then
		Ownership.takeLimbs(rig)
	end
end

--- During a reaction: decides who drives. The body has been `rearranged` if its joints have
--- changed, which makes new assemblies.
function Drivers.review(record: Record, rig: Rig.Rig, rearranged: boolean, now: number)
	local lease, character = Drivers.leaseOf(record, now), record.Character
	local handover = lease.Handover
	Drivers.readOwner(record, lease, now)
	if lease.Owner and handover.IsReachable and Handover.hasStalled(handover, now) then
		stalledAt[lease.Owner] = now
	end
	local mayLend = lease.IsNpc and Character.mayBeLent(character)
	local isBusy = Character.isInMotion(character, now)
	local action = if character.Mode == Modes.Mode.Frozen
		then Handover.releaseAssignment(handover)
		else Handover.review(handover, mayLend and handover.IsReachable, isBusy, now)
	if action == OwnershipAction.Lend then
		assignOwner(
			record,
			lease,
			if mayLend then findNearestDriver(rig.Root, now) else nil,
			true,
			now
		)
	else
		Drivers.applyAction(record, lease, action, now)
	end
	assignLimbs(record, lease, rig, rearranged)
	record.Driver, record.Pinned = lease.Owner, handover.Pinned
end

--- For a character in no reaction: returns the player who simulates it, and whether it is pinned.
function Drivers.readIdleOwner(record: Record): (Player?, boolean)
	local root = Ownership.findRoot(record.Model)
	if not root then
		return nil, true
	end
	local owner, _, isAnchored = Ownership.read(root)
	return owner, isAnchored or ExternalJoints.isWelded(record.Model, root, record.Rig)
end

--- Has whoever owns the body apply a throw.
function Drivers.throw(record: Record, owner: Player?, throw: Throws.Throw)
	if owner then
		Outbox.throw(record, owner, throw)
	else
		Lifecycle.throw(record, throw)
	end
end

--- After `review`: passes on any throw that has yet to land.
function Drivers.sendThrow(record: Record, rig: Rig.Rig, now: number)
	local handover = record.Lease and record.Lease.Handover
	if handover and handover.Throw then
		local velocity = Rig.velocityOf(rig.Root)
		local throw = Handover.sendThrow(handover, velocity.X, velocity.Y, velocity.Z, now)
		if throw then
			Drivers.throw(record, record.Driver, throw)
		end
	end
end

--- A loan that could not be ended, because the body left Workspace, passes to its next lease.
function Drivers.endLease(record: Record, lease: Lease)
	record.Lease, record.BorrowerId = nil, lease.LentTo and lease.LentTo.UserId
	setBorrower(record, lease, nil)
end

--- As a reaction ends.
function Drivers.release(record: Record, now: number)
	local lease = record.Lease
	record.Driver, record.Pinned = nil, false
	if lease then
		Drivers.readOwner(record, lease, now)
		Drivers.applyAction(record, lease, Handover.endReaction(lease.Handover, now), now)
	end
end

function Drivers.dismiss(player: Player)
	stalledAt[player] = nil
end

return table.freeze(Drivers)
