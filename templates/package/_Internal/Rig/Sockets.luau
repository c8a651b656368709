--!strict
-- Makes the sockets that a rig lacks, at its first fall. They are then kept, switched off.

local RunService = game:GetService("RunService")

local Adapter = require("./Adapter")
local Anatomy = require("../Model/Skeleton/Anatomy")
local Model = require("../Model/Skeleton/Sockets")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

local MAX_AXIS_ERROR = math.rad(15) -- between the axes of a rig's own socket and the model's

-- Finds an instance of ours, or makes it. A driver's only stands in until the server's has come.
local function provide(log: UndoLog.UndoLog, class: string, name: string, parent: Instance): any
	local found = parent:FindFirstChild(name)
	if found then
		return found
	end
	local made = Instance.new(class) :: any
	made.Name = name
	if class ~= "Attachment" then
		made.Enabled = false
	end
	if RunService:IsServer() then
		made.Parent = parent
	else
		UndoLog.add(log, made, parent)
	end
	return made
end

local function keepApart(log: UndoLog.UndoLog, part: BasePart, other: BasePart)
	local constraint = provide(log, "NoCollisionConstraint", `Teeter{other.Name}NoCollision`, part)
	constraint.Part0, constraint.Part1 = part, other
	UndoLog.set(log, constraint, "Enabled", true)
end

local Sockets = { provide = provide }

--- Whether a limb needs one of ours. A rig's own may be on axes that our limits do not suit.
function Sockets.isLacking(limb: Rig.Limb): boolean
	local _, angle = limb.Pivot:ToAxisAngle()
	return not limb.Muscle or math.abs(angle) > MAX_AXIS_ERROR
end

--- Holds a limb on by a socket of ours, until the log is undone. It is placed afresh for each fall,
--- since the rig may have been resized.
function Sockets.fit(log: UndoLog.UndoLog, rig: Rig.Rig, limb: Rig.Limb, link: Anatomy.Link)
	local above, below = Adapter.endsOf(limb.Joint)
	if not (above and below and limb.Parent) then
		return
	end
	local yaw, roll = Model.socketTurn(rig.Skeleton, limb.Index)
	local seat = limb.Pivot.Rotation:ToObjectSpace(CFrame.new(link.SeatX, link.SeatY, link.SeatZ))
		* CFrame.Angles(0, yaw, 0)
	local name = `Teeter{limb.Part.Name}Attachment`
	local socket: BallSocketConstraint =
		provide(log, "BallSocketConstraint", Adapter.OUR_SOCKET, limb.Part)
	local inParent, inChild =
		provide(log, "Attachment", name, above.Part), provide(log, "Attachment", name, limb.Part)
	inParent.CFrame = above.Offset * seat
	inChild.CFrame = below.Offset * seat * CFrame.Angles(0, 0, roll)
	socket.Attachment0, socket.Attachment1, socket.MaxFrictionTorque =
		inParent, inChild, link.Friction
	socket.LimitsEnabled, socket.TwistLimitsEnabled, socket.UpperAngle =
		true, true, link.Socket.Cone
	socket.TwistLowerAngle, socket.TwistUpperAngle = link.Socket.TwistLower, link.Socket.TwistUpper
	UndoLog.set(log, socket, "Enabled", true)
	limb.Socket = socket

	local replaced = limb.Muscle and Adapter.socketOf(limb.Muscle, limb.Part)
	if replaced then
		UndoLog.set(log, replaced, "Enabled", false)
		return
	end
	if above.Part ~= limb.Parent.Part then
		keepApart(log, limb.Part, limb.Parent.Part)
	end
	for _, pair in rig.Layout.Apart do
		local holder = rig.ByJoint[pair.Holder]
		if holder and pair.Other == limb.Index then
			keepApart(log, holder.Part, limb.Part)
		end
	end
end

return table.freeze(Sockets)
